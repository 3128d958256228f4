package dev.twinbook.gateway.health;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change of a route's state, with the reports that it rests on. */
public record Decision(
        Instant time, String route, Ruling.State state, int percent, String reason, List<Report> evidence) {
    public record Page(List<Decision> decisions, @Nullable Long next) {}
}
