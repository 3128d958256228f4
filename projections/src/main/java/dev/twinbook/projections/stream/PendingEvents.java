package dev.twinbook.projections.stream;

import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.ProjectionStore;
import dev.twinbook.schemas.avro.PublishedEvents;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One Set's events on their way into one store: always an unbroken run that starts right after what the store holds.
 * The stream and the log both add to it, whichever has the next event first.
 */
final class PendingEvents {
    /** What one write covers. */
    record Run(ProjectionStore.Changes changes, Checkpoint from, Checkpoint to) {
        boolean commit() {
            return changes.commit(from, to);
        }

        long events() {
            return to.seq() - from.seq();
        }
    }

    private record Member(Event event, int bytes) {}

    /** The events so far of a batch of commands. They join the run with its last, so no store shows half a batch. */
    private final List<Member> members = new ArrayList<>();

    private final Supplier<ProjectionStore.Changes> fresh;
    private final Supplier<Long> maxBytes;
    private ProjectionStore.Changes changes;
    private Checkpoint from = Checkpoint.START;
    private @Nullable Event last;
    private boolean open;
    private long room;
    private long maxEvents = FlushPolicy.FIRST_MAX_EVENTS;
    private long generation;
    private long wantedSeq;

    PendingEvents(Supplier<ProjectionStore.Changes> fresh, Supplier<Long> maxBytes) {
        this.fresh = fresh;
        this.maxBytes = maxBytes;
        changes = fresh.get();
    }

    /** Drops what it has, and takes nothing until {@link #restart}. */
    synchronized void suspend() {
        restart(Checkpoint.START);
        open = false;
    }

    synchronized void restart(Checkpoint stored) {
        members.clear();
        startRun(stored);
    }

    private void startRun(Checkpoint stored) {
        changes = fresh.get();
        from = stored;
        last = null;
        room = maxBytes.get();
        open = true;
    }

    /** The stream may still carry events that the log has lost, so it is believed only in the log's own generation. */
    synchronized void believe(long logGeneration) {
        generation = logGeneration;
    }

    /**
     * Takes an event of the stream, if it is the next and there is room. One that cannot be taken is left to the log.
     *
     * @return whether there is news for the thread that writes
     */
    synchronized boolean offer(Event event, int bytes) {
        long tailSeq = tailSeq();
        if (!open || event.seq() <= tailSeq || event.generation() < generation) {
            return false;
        }
        long tailGeneration = last == null ? from.generation() : last.generation();
        boolean believed = event.generation() == generation && (tailSeq == 0 || tailGeneration == generation);
        boolean wasEmpty = last == null;
        if (believed && PublishedEvents.isWhole(event) && add(event, bytes)) {
            return wasEmpty || isFull();
        }
        boolean wasBehind = isBehind();
        want(event.seq());
        return !wasBehind;
    }

    /** @return false unless it is the next event and there is room */
    synchronized boolean add(Event event, int bytes) {
        if (!members.isEmpty() && members.get(0).event().generation() != event.generation()) {
            // The log has lost that batch.
            members.clear();
        }
        if (isFull() || event.seq() != tailSeq() + members.size() + 1) {
            return false;
        }
        if (event.ofBatchMember() || (!members.isEmpty() && event.type() != EventType.BATCH_ACCEPTED)) {
            members.add(new Member(event, bytes));
            return true;
        }
        if (!members.isEmpty()) {
            members.forEach(member -> room -= changes.add(member.event(), member.bytes()));
            members.clear();
        }
        room -= changes.add(event, bytes);
        last = event;
        return true;
    }

    /** Hands over the run, and starts the next one after it. */
    synchronized Run take() {
        Run run = new Run(changes, from, tail());
        startRun(run.to());
        return run;
    }

    /** Fits the size of runs to the time that writing one took. */
    synchronized void fit(FlushPolicy flushPolicy, Run written, long writeNanos) {
        maxEvents = flushPolicy.maxEvents(maxEvents, written.events(), writeNanos);
    }

    /** The log has this seq, and the stream will not bring it. */
    synchronized void want(long seq) {
        wantedSeq = Math.max(wantedSeq, seq);
    }

    synchronized void wantNothing() {
        wantedSeq = 0;
    }

    synchronized boolean isBehind() {
        return wantedSeq > tailSeq();
    }

    synchronized boolean isEmpty() {
        return last == null;
    }

    synchronized boolean isFull() {
        return room <= 0 || tailSeq() - from.seq() >= maxEvents;
    }

    synchronized Checkpoint tail() {
        return last == null ? from : Checkpoint.of(last);
    }

    /** The last seq that it holds or wants. */
    synchronized long knownSeq() {
        return Math.max(wantedSeq, tailSeq());
    }

    synchronized long tailSeq() {
        return last == null ? from.seq() : last.seq();
    }
}
