package dev.twinbook.projections.stream;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.LogCheckpoints;
import dev.twinbook.projections.store.LossListener;
import dev.twinbook.projections.store.ProjectionStore;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.FailureLog;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one store level with one Set's log. The stream's thread calls {@link #offer} or {@link #want}, and the store's thread calls all
 * other methods.
 */
final class StoreFeed {
    /** What the feeds of one store share. */
    record Shared(
            String name,
            ProjectionStore store,
            FlushPolicy pace,
            PostgresLog log,
            LogCheckpoints checkpoints,
            Counter written,
            Counter fromLog,
            Counter clears,
            LossListener losses) {}

    /** While neither the log's head nor the store's checkpoint changes, only damage to the log is left to find. */
    private static final Duration CHECK_UNCHANGED_EVERY = Duration.ofSeconds(30);

    private static final Duration RETRY_AFTER = Duration.ofMillis(500);
    private static final Duration MAX_RETRY_AFTER = Duration.ofSeconds(5);

    /** A store that reads the log is written at least this often, so that it is not taken for stuck. */
    private static final Duration MAX_LOG_READING = Duration.ofSeconds(1);

    private static final Logger LOG = LoggerFactory.getLogger(StoreFeed.class);

    private final String set;
    private final Shared shared;
    private final PendingEvents pending;
    private final FailureLog failures;

    /** What the store holds; null when that must be found out anew. */
    private @Nullable Checkpoint stored;

    private volatile long storedSeq;
    private volatile long headSeq;
    private long tailSeqAtPoll;
    private long headSeqAtPoll;
    private @Nullable LogHead checkedHead;
    private Checkpoint checkedTail = Checkpoint.START;
    private MonotonicTime checkAt = MonotonicTime.now();
    private long runStartedAtNanos = System.nanoTime();
    private long eventsWritten;
    private long seenSeq;
    private long seenAtNanos;

    StoreFeed(String set, Shared shared, Supplier<Long> maxBytes) {
        this.set = set;
        this.shared = shared;
        pending = new PendingEvents(() -> shared.store().begin(set), maxBytes);
        failures = new FailureLog("the " + shared.name() + " projection of Set " + set);
    }

    /** @return whether {@link #step} should run soon */
    boolean offer(Event event, int bytes) {
        return pending.offer(event, bytes);
    }

    void want(long seq) {
        pending.want(seq);
    }

    /** @return how many nanoseconds may pass before the next step */
    long step() {
        try {
            if (checkAt.hasPassed()) {
                check();
            }
            if (stored != null && pending.isBehind() && !pending.isFull()) {
                readLog();
            }
            long untilWrite = nanosUntilWrite();
            if (untilWrite <= 0) {
                write();
                return 0;
            }
            if (stored == null) {
                return checkAt.remaining().toNanos();
            }
            return pending.isBehind() ? 0 : untilWrite;
        } catch (RuntimeException e) {
            Duration pause = stored == null || failures.problem() == null ? RETRY_AFTER : retryAfter();
            failures.report(e);
            startOver(pause);
            return pause.toNanos();
        }
    }

    /** Each try gathers its events anew, and a store that refuses them all must not keep a processor busy. */
    private Duration retryAfter() {
        long nanos = 4 * (System.nanoTime() - runStartedAtNanos);
        return Duration.ofNanos(Math.max(RETRY_AFTER.toNanos(), Math.min(MAX_RETRY_AFTER.toNanos(), nanos)));
    }

    /** Finds what no event would show: a store that lost data, or a log that was cut back. */
    private void check() {
        LogHead head = shared.log().head(set);
        headSeq = head.position().seq();
        pending.believe(head.generation());
        Optional<Checkpoint> found = shared.store().checkpoint(set);
        if (stored == null
                || !found.equals(Optional.of(stored))
                || !shared.checkpoints().contains(set, pending.tail())) {
            resume(found);
        }
        if (pending.tailSeq() == storedSeq && !pending.isBehind()) {
            failures.clear();
        }
        checkedHead = head;
        checkedTail = pending.tail();
        checkAt = MonotonicTime.in(CHECK_UNCHANGED_EVERY);
    }

    /** Has the next step check the store, unless all is as the last check left it. Null stands for none, or unknown. */
    void checkIfChanged(@Nullable LogHead head, @Nullable Checkpoint found) {
        boolean unchanged = head != null
                && head.equals(checkedHead)
                && checkedTail.equals(found)
                && checkedTail.equals(pending.tail())
                && failures.problem() == null;
        if (stored != null && !unchanged) {
            checkAt = MonotonicTime.now();
        }
    }

    /** Turns to the log for what the stream has not brought since the last poll. */
    void noteHead(LogHead head) {
        if (stored == null) {
            return;
        }
        if (pending.tailSeq() == tailSeqAtPoll) {
            pending.want(headSeqAtPoll);
        }
        headSeqAtPoll = head.position().seq();
        headSeq = headSeqAtPoll;
        tailSeqAtPoll = pending.tailSeq();
    }

    private void resume(Optional<Checkpoint> found) {
        Checkpoint checkpoint = found.filter(candidate -> shared.checkpoints().contains(set, candidate))
                .orElseGet(() ->
                        found.isEmpty() && shared.store().hasEvictedCheckpoint(set) ? skipToHead() : clear(found));
        runStartedAtNanos = System.nanoTime();
        stored = checkpoint;
        storedSeq = checkpoint.seq();
        pending.restart(checkpoint);
        // Events that the stream brought before the restart were dropped, so the head is read after it.
        pending.want(shared.log().head(set).position().seq());
    }

    private Checkpoint clear(Optional<Checkpoint> found) {
        // A store that holds what the log lacks is the better copy, until the log goes on without those events.
        found.ifPresent(lost -> shared.checkpoints().requireLostForGood(set, lost));
        if (found.isPresent() || storedSeq > 0) {
            LOG.warn("{} has lost its place in the log of Set {}, and is filled anew", shared.name(), set);
            shared.clears().increment();
            shared.losses().tell(shared.name(), set, "its place in the log");
        }
        storedSeq = 0;
        shared.store().clear(set, headSeq);
        return Checkpoint.START;
    }

    /** Without its checkpoint, the age of what a store holds is unknown. A refill would only be evicted again. */
    private Checkpoint skipToHead() {
        Checkpoint head = shared.log().eventAt(set, headSeq).map(Checkpoint::of).orElse(Checkpoint.START);
        shared.store().clear(set, head.seq());
        if (!shared.store().begin(set).commit(Checkpoint.START, head)) {
            throw new UnavailableException(shared.name() + " has evicted its place in the log of Set " + set);
        }
        return head;
    }

    private void readLog() {
        try {
            if (!addPage()) {
                startOver(RETRY_AFTER);
            }
        } catch (DamagedLogException e) {
            // The store gets all that comes before the damage.
            if (!pending.isEmpty()) {
                write();
            }
            throw e;
        }
    }

    /** @return false if the log no longer has what was read from it */
    private boolean addPage() {
        Checkpoint tail = pending.tail();
        List<Batch> page = shared.log().page(set, tail.seq());
        if (!shared.checkpoints().contains(set, tail)) {
            return false;
        }
        if (page.isEmpty()) {
            pending.wantNothing();
        }
        for (int i = 0; i < page.size() && !pending.isFull(); i++) {
            add(page.get(i));
        }
        return true;
    }

    /** A store that is behind would otherwise leave its server idle while it reads, and a core idle while it writes. */
    private boolean commitReadingAhead(PendingEvents.Run run) {
        AtomicBoolean writing = new AtomicBoolean(true);
        CompletableFuture<Void> reading = CompletableFuture.runAsync(
                () -> {
                    boolean inLog = true;
                    while (inLog && writing.get() && pending.isBehind() && !pending.isFull()) {
                        inLog = addPage();
                    }
                },
                task -> new Thread(task, "read-ahead-" + shared.name()).start());
        try {
            return run.commit();
        } finally {
            writing.set(false);
            // The next step meets the same trouble, and deals with it.
            reading.exceptionally(trouble -> null).join();
        }
    }

    private void add(Batch batch) {
        batch.requireIntact();
        long held = pending.tailSeq() + 1 - batch.firstSeq();
        if (held < 0) {
            throw new DamagedLogException(
                    set, pending.tailSeq() + 1, "the next batch starts at seq " + batch.firstSeq());
        }
        List<byte[]> events = shared.log().batchReader().encodedEvents(batch);
        int added = 0;
        for (byte[] event : events.subList((int) Math.min(held, events.size()), events.size())) {
            added += pending.add(Schemas.EVENTS.decode(event), event.length) ? 1 : 0;
        }
        shared.fromLog().increment(added);
    }

    private long nanosUntilWrite() {
        if (pending.isFull() && !pending.isEmpty()) {
            return 0;
        }
        if (pending.isEmpty()) {
            return Long.MAX_VALUE;
        }
        long now = System.nanoTime();
        if (pending.isBehind()) {
            return runStartedAtNanos - now + MAX_LOG_READING.toNanos();
        }
        if (pending.tailSeq() != seenSeq) {
            seenSeq = pending.tailSeq();
            seenAtNanos = now;
        }
        return Math.min(
                runStartedAtNanos - now + shared.pace().intervalNanos(eventsWritten),
                seenAtNanos - now + shared.pace().quietNanos(eventsWritten));
    }

    private void write() {
        long startNanos = System.nanoTime();
        PendingEvents.Run run = pending.take();
        if (!(pending.isBehind() ? commitReadingAhead(run) : run.commit())) {
            startOver(shared.pace().shortest());
            return;
        }
        pending.fit(shared.pace(), run, System.nanoTime() - startNanos);
        stored = run.to();
        storedSeq = run.to().seq();
        eventsWritten = run.events();
        runStartedAtNanos = startNanos;
        shared.written().increment((double) eventsWritten);
        failures.clear();
    }

    private void startOver(Duration after) {
        stored = null;
        pending.suspend();
        checkAt = MonotonicTime.in(after);
    }

    Projections.FeedStatus status() {
        long seq = storedSeq;
        return new Projections.FeedStatus(
                shared.name(), set, seq, Math.max(0, Math.max(headSeq, pending.knownSeq()) - seq), failures.problem());
    }
}
