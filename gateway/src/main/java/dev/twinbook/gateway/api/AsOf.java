package dev.twinbook.gateway.api;

import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.past.PastReader;
import dev.twinbook.projections.past.Timeline;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Order;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToLongFunction;

/** Takes a read back to the time in {@code at}, or to the event in {@code seq}. */
final class AsOf {
    /** Gives a name's snapshot after an event. */
    interface Finder<T> {
        Optional<T> find(String name, long seq);
    }

    private static final int THREADS = 2;
    private static final int MAX_WAITING = 200;
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(25);

    /** A search may read much of a log, so searches do not share the port's workers. The threads end when idle. */
    private final ThreadPoolExecutor searches = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            10,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MAX_WAITING),
            task -> new Thread(task, "past"));

    private final LogReader log;
    private final Timeline timeline;
    private final PastReader past;

    AsOf(Database database) {
        log = new PostgresLog(database);
        timeline = new Timeline(database);
        past = new PastReader(database);
        searches.allowCoreThreadTimeOut(true);
    }

    CompletableFuture<Account> account(Call call, Account present) {
        return isAsked(call)
                ? CompletableFuture.supplyAsync(
                        () -> search(call, present.account(), present, Account::version, past::account), searches)
                : CompletableFuture.completedFuture(present);
    }

    CompletableFuture<Order> order(Call call, Order present) {
        return isAsked(call)
                ? CompletableFuture.supplyAsync(
                        () -> search(call, present.order(), present, Order::version, past::order), searches)
                : CompletableFuture.completedFuture(present);
    }

    private static boolean isAsked(Call call) {
        return call.query("at") != null || call.query("seq") != null;
    }

    private <T> T search(Call call, String name, T present, ToLongFunction<T> version, Finder<T> finder) {
        ToLongFunction<String> point = point(call);
        String set = Names.setOf(name);
        try {
            MonotonicTime started = MonotonicTime.now();
            while (true) {
                long head = log.head(set).position().seq();
                long seq = point.applyAsLong(set);
                Optional<T> found = finder.find(name, Math.min(seq, head));
                // At its end, another city's copy of the log may lack what the writer has already shown.
                if (seq < head
                        || found.map(version::applyAsLong).orElse(0L) >= version.applyAsLong(present)
                        || (seq == head && call.query("seq") != null)) {
                    if (seq > head && call.query("seq") != null) {
                        throw new Problem(400, "seq is beyond the Set's last event, " + head);
                    }
                    return found.orElseThrow(() -> new Problem(404, name + " did not exist yet"));
                }
                if (started.isOlderThan(TIMEOUT)) {
                    throw new Problem(503, "this city's copy of the log is behind; try again");
                }
                LockSupport.parkNanos(POLL_INTERVAL.toNanos());
            }
        } catch (DamagedLogException e) {
            throw new Problem(500, String.valueOf(e.getMessage()));
        }
    }

    /** Gives the seq that is asked for in a Set. */
    private ToLongFunction<String> point(Call call) {
        String at = call.query("at");
        if (at == null) {
            long seq = call.number("seq", 0);
            return set -> seq;
        }
        if (call.query("seq") != null) {
            throw new Problem(400, "give only one of at and seq");
        }
        Instant time = Parameters.checked(() -> Timeline.parse("at", at));
        return set -> timeline.seqAt(set, time);
    }
}
