package dev.twinbook.gateway.protection;

import dev.twinbook.schemas.EnumNames;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** A node's circuit breakers, for showing. */
public final class Breakers {
    /** @param state {@code closed}, {@code open} or {@code half_open} */
    public record Status(String breaker, String state) {}

    private final List<Supplier<List<Status>>> sources = new CopyOnWriteArrayList<>();

    public void add(Supplier<List<CircuitBreaker>> source) {
        addStatuses(() -> source.get().stream()
                .map(breaker -> new Status(breaker.getName(), EnumNames.of(breaker.getState())))
                .toList());
    }

    public void addStatuses(Supplier<List<Status>> source) {
        sources.add(source);
    }

    public List<Status> statuses() {
        return sources.stream()
                .flatMap(source -> source.get().stream())
                .sorted(Comparator.comparing(Status::breaker))
                .toList();
    }

    public long notClosed() {
        return statuses().stream()
                .filter(status -> !status.state().equals("closed"))
                .count();
    }
}
