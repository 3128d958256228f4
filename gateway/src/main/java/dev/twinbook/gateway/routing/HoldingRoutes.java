package dev.twinbook.gateway.routing;

import dev.twinbook.ledger.rules.Table;
import dev.twinbook.ledger.watch.Tally;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.FreshReader;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Holds a Set's commands and reads while it changes writers, and sends them to the new one. Ids make that safe. */
public final class HoldingRoutes implements SetRoutes, FreshReader, AutoCloseable {
    /** Longer than another node or city needs to take over. */
    public static final Duration USUAL_PATIENCE = Duration.ofSeconds(5);

    private final SetRoutes routes;
    private final Function<String, Optional<?>> writerOf;
    private final Duration patience;
    private final Map<String, Tally> traffic = new ConcurrentHashMap<>();
    private final MeterRegistry meters;
    private final Map<String, WaitingRoom> rooms = new ConcurrentHashMap<>();
    private final RoomSpace space = new RoomSpace();
    private final AtomicLong tickets = new AtomicLong();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("held-calls", true));

    /** @param writerOf something that changes when a Set's writer does; empty while it has none */
    public HoldingRoutes(
            SetRoutes routes, Function<String, Optional<?>> writerOf, Duration patience, MeterRegistry meters) {
        this.routes = routes;
        this.writerOf = writerOf;
        this.patience = patience;
        this.meters = meters;
    }

    @Override
    public CommandSender senderOf(String set) {
        return (caller, commands) -> {
            Errand.Commands errand = new Errand.Commands(tickets.incrementAndGet(), caller, commands, trafficOf(set));
            roomOf(set).enter(errand);
            return errand.answer;
        };
    }

    /** Counts this node's commands for a Set, from here until their replies. */
    public Tally trafficOf(String set) {
        Tally tally = traffic.get(set);
        return tally != null ? tally : traffic.computeIfAbsent(set, name -> new Tally());
    }

    @Override
    public FreshReader readerOf(String set) {
        return this;
    }

    @Override
    public <T> CompletableFuture<Optional<T>> read(String set, Table<T> table, String key) {
        Errand.Read<T> errand = new Errand.Read<>(tickets.incrementAndGet(), table, key);
        roomOf(set).enter(errand);
        return errand.answer;
    }

    private WaitingRoom roomOf(String set) {
        WaitingRoom room = rooms.get(set);
        return room != null ? room : rooms.computeIfAbsent(set, this::newRoom);
    }

    private WaitingRoom newRoom(String set) {
        WaitingRoom room = new WaitingRoom(set, routes, () -> writerOf.apply(set), patience, timer, space);
        Gauge.builder("twinbook.held.calls", room::size)
                .description("Requests that wait for a Set's next writer")
                .tag("set", set)
                .register(meters);
        return room;
    }

    /** What is held gets one more try. */
    @Override
    public void close() {
        timer.shutdown();
    }
}
