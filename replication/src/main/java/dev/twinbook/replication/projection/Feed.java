package dev.twinbook.replication.projection;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.DamagedLogException;
import dev.twinbook.ledger.log.Head;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.watch.Trouble;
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

/** Keeps one store level with one Set's log. The stream's thread calls {@link #offer}, and the store's all the rest. */
final class Feed {
    /** What the feeds of one store share. */
    record Shared(
            String name,
            Store store,
            Pace pace,
            LogReader log,
            LogMarks marks,
            Counter written,
            Counter fromLog,
            Counter clears,
            Losses losses) {}

    private static final Duration CHECK_EVERY = Duration.ofSeconds(1);
    private static final Duration RETRY_AFTER = Duration.ofMillis(500);
    private static final Logger LOG = LoggerFactory.getLogger(Feed.class);

    private final String set;
    private final Shared shared;
    private final Pending pending;
    private final Trouble trouble;

    /** What the store holds; null when that must be found out anew. */
    private @Nullable Mark stored;

    private volatile long storedSeq;
    private volatile long headSeq;
    private long tailSeqAtCheck;
    private long checkAtNanos = System.nanoTime();
    private long writtenAtNanos = System.nanoTime();
    private long eventsWritten;
    private long seenSeq;
    private long seenAtNanos;

    Feed(String set, Shared shared, Supplier<Long> maxBytes) {
        this.set = set;
        this.shared = shared;
        pending = new Pending(() -> shared.store().begin(set), maxBytes);
        trouble = new Trouble("the " + shared.name() + " projection of Set " + set);
    }

    /** @return whether {@link #step} should run soon */
    boolean offer(Event event, int bytes) {
        return pending.offer(event, bytes);
    }

    /** @return how many nanoseconds may pass before the next step */
    long step() {
        try {
            if (System.nanoTime() - checkAtNanos >= 0) {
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
            return stored != null && pending.isBehind() ? 0 : Math.min(untilWrite, checkAtNanos - System.nanoTime());
        } catch (RuntimeException e) {
            trouble.report(e);
            startOver(RETRY_AFTER);
            return RETRY_AFTER.toNanos();
        }
    }

    /** Finds what no event would show: a store that lost data, a log that was cut back, a stream that stands still. */
    private void check() {
        Optional<Mark> found = shared.store().mark(set);
        Head head = shared.log().head(set);
        long headSeqBefore = headSeq;
        headSeq = head.position().seq();
        pending.believe(head.generation());
        if (stored == null
                || !found.equals(Optional.of(stored))
                || !shared.marks().contains(set, pending.tail())) {
            resume(found);
        } else if (pending.tailSeq() == tailSeqAtCheck) {
            pending.want(headSeqBefore);
        }
        if (!pending.isBehind()) {
            trouble.clear();
        }
        tailSeqAtCheck = pending.tailSeq();
        checkAtNanos = System.nanoTime() + CHECK_EVERY.toNanos();
    }

    private void resume(Optional<Mark> found) {
        Mark mark = found.filter(candidate -> shared.marks().contains(set, candidate))
                .orElse(null);
        if (mark == null) {
            // A store that holds what a damaged log has lost is the better copy, so it waits for the log's mend.
            found.ifPresent(lost -> shared.marks().requireNoHoleAt(set, lost));
            if (found.isPresent() || storedSeq > 0) {
                LOG.warn("{} has lost its place in the log of Set {}, and is filled anew", shared.name(), set);
                shared.clears().increment();
                shared.losses().tell(shared.name(), set, "its place in the log");
            }
            shared.store().clear(set, headSeq);
            mark = Mark.START;
        }
        stored = mark;
        storedSeq = mark.seq();
        pending.restart(mark);
        // Events that the stream brought before the restart were dropped, so the head is read after it.
        pending.want(shared.log().head(set).position().seq());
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
        Mark tail = pending.tail();
        List<Batch> page = shared.log().page(set, tail.seq());
        if (!shared.marks().contains(set, tail)) {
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
    private boolean commitReadingAhead(Pending.Run run) {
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
        if (pending.isEmpty() || pending.isBehind()) {
            return Long.MAX_VALUE;
        }
        long now = System.nanoTime();
        if (pending.tailSeq() != seenSeq) {
            seenSeq = pending.tailSeq();
            seenAtNanos = now;
        }
        return Math.min(
                writtenAtNanos - now + shared.pace().pauseNanos(eventsWritten, headSeq - seenSeq),
                seenAtNanos - now + shared.pace().quietNanos(eventsWritten));
    }

    private void write() {
        Pending.Run run = pending.take();
        if (!(pending.isBehind() ? commitReadingAhead(run) : run.commit())) {
            startOver(shared.pace().shortest());
            return;
        }
        stored = run.to();
        storedSeq = run.to().seq();
        eventsWritten = run.events();
        writtenAtNanos = System.nanoTime();
        shared.written().increment((double) eventsWritten);
        trouble.clear();
    }

    private void startOver(Duration after) {
        stored = null;
        pending.suspend();
        checkAtNanos = System.nanoTime() + after.toNanos();
    }

    Projections.FeedStatus status() {
        long seq = storedSeq;
        return new Projections.FeedStatus(
                shared.name(), set, seq, Math.max(0, Math.max(headSeq, pending.tailSeq()) - seq), trouble.problem());
    }
}
