package dev.twinbook.gateway.protection;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.RetryReplies;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.watchdog.Loop;
import dev.twinbook.schemas.reply.Reason;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

/** Delays bulk work to the rate at which each Set's stores stay fresh. A single payment never waits here. */
public final class BackPressure implements AutoCloseable {
    /** One payment can take a few commands, such as creating, paying and confirming an order. */
    static final int MAX_UNDELAYED_COMMANDS = 4;

    /** With a writer's timeout added, this stays under the 40 s that the Java client waits for an answer. */
    public static final Duration DEFAULT_MAX_DELAY = Duration.ofSeconds(20);

    private static final String TOO_MUCH = "too much bulk work waits for Redis and SQL";
    private static final Duration RELEASE_EVERY = Duration.ofMillis(10);
    private static final Duration IDLE = Duration.ofMinutes(1);

    private final ToDoubleFunction<String> rateOfSet;
    private final Duration maxDelay;
    private final Timer delays;
    private final Map<String, BulkQueue> queues = new ConcurrentHashMap<>();
    private final Loop loop = new Loop("back-pressure", this::release, () -> {});

    /** @param rateOfSet gives the commands a second that a Set may be sent now, which may be infinite */
    public BackPressure(ToDoubleFunction<String> rateOfSet, Duration maxDelay, MeterRegistry meters) {
        this.rateOfSet = rateOfSet;
        this.maxDelay = maxDelay;
        delays = Timer.builder("twinbook.bulk.delay")
                .description("Time that bulk work waited for Redis and the SQL tables")
                .register(meters);
        loop.start();
    }

    /** Delays long arrays, and then large documents. Work that has waited for the longest delay gets {@code retry}. */
    public CommandSender before(CommandSender router) {
        CommandSender next = new Uploads(router);
        return (caller, commands) -> caller.dryRun() || Command.count(commands) <= MAX_UNDELAYED_COMMANDS
                ? next.send(caller, commands)
                : turn(commands)
                        .thenCompose(came -> came
                                ? next.send(caller, commands)
                                : completedFuture(RetryReplies.of(commands, Reason.OVERLOADED, TOO_MUCH)));
    }

    /** Blocks until the commands have their turn, or for the longest delay. */
    public void awaitTurn(List<Command> commands) {
        try {
            if (Command.count(commands) > MAX_UNDELAYED_COMMANDS) {
                turn(commands).get();
            }
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException("the node is stopping", e);
        }
    }

    private CompletableFuture<Boolean> turn(List<Command> commands) {
        Map<String, Integer> counts = new HashMap<>();
        commands.forEach(command -> counts.merge(command.set(), command.count(), Integer::sum));
        long now = System.nanoTime();
        CompletableFuture<Boolean> all = completedFuture(true);
        for (Map.Entry<String, Integer> count : counts.entrySet()) {
            BulkQueue queue = queues.computeIfAbsent(count.getKey(), set -> new BulkQueue(maxDelay, now));
            all = all.thenCombine(
                    queue.add(count.getValue(), rateOfSet.applyAsDouble(count.getKey()), now), Boolean::logicalAnd);
        }
        if (all.isDone()) {
            return all;
        }
        loop.wake();
        return all.whenComplete((came, failure) -> delays.record(System.nanoTime() - now, TimeUnit.NANOSECONDS));
    }

    private Duration release() {
        queues.forEach((set, queue) ->
                queue.release(rateOfSet.applyAsDouble(set), System.nanoTime()).forEach(Runnable::run));
        return queues.values().stream().allMatch(BulkQueue::isEmpty) ? IDLE : RELEASE_EVERY;
    }

    @Override
    public void close() {
        loop.close();
    }
}
