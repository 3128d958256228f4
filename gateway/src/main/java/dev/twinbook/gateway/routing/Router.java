package dev.twinbook.gateway.routing;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.ledger.writer.RetryReplies;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.watchdog.CallCounter;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Takes commands and fresh reads to their Sets, and answers in bounded time whatever a writer does. While a Set changes
 * writers, its requests wait in a {@link FailoverBuffer} and are then sent again, which their ids make safe.
 */
public final class Router implements CommandSender, FreshReader, AutoCloseable {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);
    /** Longer than another node or city needs to take over. */
    public static final Duration DEFAULT_HOLD = Duration.ofSeconds(5);

    private final SetRoutes routes;
    private final Duration timeout;
    private final Duration hold;
    private final MeterRegistry meters;
    private final Map<String, FailoverBuffer> buffers = new ConcurrentHashMap<>();
    private final FailoverBuffer.Budget budget = new FailoverBuffer.Budget();
    private final AtomicLong arrivals = new AtomicLong();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("held-calls", true));

    /**
     * @param timeout how long a writer may stay silent before the answer is {@code retry}
     * @param hold how long requests wait for a Set's next writer
     */
    public Router(SetRoutes routes, Duration timeout, Duration hold, MeterRegistry meters) {
        this.routes = routes;
        this.timeout = timeout;
        this.hold = hold;
        this.meters = meters;
    }

    @Override
    public CompletableFuture<List<Reply>> send(Caller caller, List<Command> commands) {
        if (commands.isEmpty()) {
            return completedFuture(List.of());
        }
        return isOneSet(commands) ? sendToOneSet(caller, commands) : split(caller, commands);
    }

    private static boolean isOneSet(List<Command> commands) {
        String set = commands.get(0).set();
        for (int i = 1; i < commands.size(); i++) {
            if (!commands.get(i).set().equals(set)) {
                return false;
            }
        }
        return true;
    }

    private CompletableFuture<List<Reply>> split(Caller caller, List<Command> commands) {
        Map<String, CompletableFuture<List<Reply>>> answers = new HashMap<>();
        commands.stream()
                .collect(Collectors.groupingBy(Command::set))
                .forEach((set, part) -> answers.put(set, sendToOneSet(caller, part)));
        return CompletableFuture.allOf(answers.values().toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> {
                    Map<String, Iterator<Reply>> replies = new HashMap<>();
                    answers.forEach(
                            (set, answer) -> replies.put(set, answer.join().iterator()));
                    return commands.stream()
                            .map(command ->
                                    requireNonNull(replies.get(command.set())).next())
                            .toList();
                });
    }

    private CompletableFuture<List<Reply>> sendToOneSet(Caller caller, List<Command> commands) {
        String set = commands.get(0).set();
        FailoverBuffer buffer = bufferOf(set);
        PendingRequest.Commands request =
                new PendingRequest.Commands(arrivals.incrementAndGet(), caller, commands, buffer.traffic);
        buffer.sendOrHold(request);
        return inTime(
                request.answer, () -> completedFuture(RetryReplies.of(commands, Reason.UNAVAILABLE, silence(set))));
    }

    @Override
    public <T> CompletableFuture<Optional<T>> read(String set, StateTable<T> table, String key) {
        PendingRequest.Read<T> request = new PendingRequest.Read<>(arrivals.incrementAndGet(), table, key);
        bufferOf(set).sendOrHold(request);
        return inTime(request.answer, () -> failedFuture(new UnavailableException(silence(set))));
    }

    private <T> CompletableFuture<T> inTime(CompletableFuture<T> answer, Supplier<CompletableFuture<T>> ifLate) {
        return answer.orTimeout(timeout.toNanos(), TimeUnit.NANOSECONDS)
                .exceptionallyCompose(
                        failure -> failure instanceof TimeoutException ? ifLate.get() : failedFuture(failure));
    }

    private static String silence(String set) {
        return "the writer of the Set " + set + " did not answer in time";
    }

    /** Counts this node's commands for a Set, from here until their replies. */
    public CallCounter trafficOf(String set) {
        return bufferOf(set).traffic;
    }

    private FailoverBuffer bufferOf(String set) {
        FailoverBuffer buffer = buffers.get(set);
        return buffer != null ? buffer : buffers.computeIfAbsent(set, this::newBuffer);
    }

    private FailoverBuffer newBuffer(String set) {
        FailoverBuffer buffer = new FailoverBuffer(set, routes, hold, timer, budget);
        Gauge.builder("twinbook.held.calls", buffer::size)
                .description("Requests that wait for a Set's next writer")
                .tag("set", set)
                .register(meters);
        return buffer;
    }

    /** What is held gets one more try. */
    @Override
    public void close() {
        timer.shutdown();
    }
}
