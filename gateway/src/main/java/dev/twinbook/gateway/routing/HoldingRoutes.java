package dev.twinbook.gateway.routing;

import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.runtime.watchdog.CallCounter;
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
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(5);

    private final SetRoutes routes;
    private final Function<String, Optional<?>> writerOf;
    private final Duration timeout;
    private final Map<String, CallCounter> traffic = new ConcurrentHashMap<>();
    private final MeterRegistry meters;
    private final Map<String, FailoverBuffer> rooms = new ConcurrentHashMap<>();
    private final BufferBudget space = new BufferBudget();
    private final AtomicLong tickets = new AtomicLong();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("held-calls", true));

    /** @param writerOf something that changes when a Set's writer does; empty while it has none */
    public HoldingRoutes(
            SetRoutes routes, Function<String, Optional<?>> writerOf, Duration timeout, MeterRegistry meters) {
        this.routes = routes;
        this.writerOf = writerOf;
        this.timeout = timeout;
        this.meters = meters;
    }

    @Override
    public CommandSender senderOf(String set) {
        return (caller, commands) -> {
            PendingRequest.Commands errand =
                    new PendingRequest.Commands(tickets.incrementAndGet(), caller, commands, trafficOf(set));
            roomOf(set).enter(errand);
            return errand.answer;
        };
    }

    /** Counts this node's commands for a Set, from here until their replies. */
    public CallCounter trafficOf(String set) {
        CallCounter counter = traffic.get(set);
        return counter != null ? counter : traffic.computeIfAbsent(set, name -> new CallCounter());
    }

    @Override
    public FreshReader readerOf(String set) {
        return this;
    }

    @Override
    public <T> CompletableFuture<Optional<T>> read(String set, StateTable<T> table, String key) {
        PendingRequest.Read<T> errand = new PendingRequest.Read<>(tickets.incrementAndGet(), table, key);
        roomOf(set).enter(errand);
        return errand.answer;
    }

    private FailoverBuffer roomOf(String set) {
        FailoverBuffer room = rooms.get(set);
        return room != null ? room : rooms.computeIfAbsent(set, this::newRoom);
    }

    private FailoverBuffer newRoom(String set) {
        FailoverBuffer room = new FailoverBuffer(set, routes, () -> writerOf.apply(set), timeout, timer, space);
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
