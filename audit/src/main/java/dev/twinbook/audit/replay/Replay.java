package dev.twinbook.audit.replay;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.rules.State;
import dev.twinbook.ledger.state.StoredState;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/** A Set's state, made from its log alone, in a folder of its own. It stands at the end of a batch. */
public final class Replay implements AutoCloseable {
    private final String set;
    private final LogReader log;
    private final StoredState state;
    private final BiConsumer<State, Event> fold;
    private BiConsumer<Batch, List<Event>> listener = (batch, events) -> {};
    private Snapshots snapshots;
    private Position snapshotsAt;

    /** @param fold {@code Fold::apply} for all that a writer keeps */
    public Replay(String set, LogReader log, Path folder, BiConsumer<State, Event> fold) {
        this.set = set;
        this.log = log;
        this.fold = fold;
        state = new StoredState(folder);
        snapshots = new Snapshots(state);
        snapshotsAt = position();
    }

    public String set() {
        return set;
    }

    public StoredState state() {
        return state;
    }

    /** They are valid until the replay moves. */
    public Snapshots snapshots() {
        if (!snapshotsAt.equals(position())) {
            snapshots = new Snapshots(state);
            snapshotsAt = position();
        }
        return snapshots;
    }

    /** Passes on each batch once it is applied, which spares another reader checking and decoding it again. */
    public void afterEachBatch(BiConsumer<Batch, List<Event>> reader) {
        listener = reader;
    }

    public Position position() {
        return state.checkpoint().position();
    }

    /**
     * Applies the batches that end at or before a seq, for as long as it is allowed to.
     *
     * @throws DamagedLogException at a broken chain, or an event that cannot follow those before it
     */
    public void advanceTo(long seq, BooleanSupplier mayGoOn, Progress progress) {
        advanceTo(seq, fold, mayGoOn, progress);
    }

    /** The same with another fold than the replay's own. */
    public void advanceTo(long seq, BiConsumer<State, Event> with, BooleanSupplier mayGoOn, Progress progress) {
        long start = position().seq();
        while (position().seq() < seq && mayGoOn.getAsBoolean()) {
            List<Batch> page = log.page(set, position().seq());
            if (page.isEmpty()) {
                throw new DamagedLogException(set, position().seq() + 1, "the log ends before seq " + seq);
            }
            for (Batch batch : page) {
                batch.requireFollows(position());
                if (batch.lastSeq() > seq) {
                    return;
                }
                apply(batch, with);
                progress.at("replaying " + set, batch.lastSeq() - start, seq - start);
                if (batch.lastSeq() == seq) {
                    return;
                }
            }
        }
    }

    private void apply(Batch batch, BiConsumer<State, Event> with) {
        List<byte[]> encoded = log.batchReader().encodedEvents(batch);
        List<Event> events = encoded.stream().map(Schemas.EVENTS::decode).toList();
        for (int i = 0; i < events.size(); i++) {
            try {
                with.accept(state, events.get(i));
            } catch (IllegalStateException e) {
                throw new DamagedLogException(set, batch.firstSeq() + i, String.valueOf(e.getMessage()));
            }
        }
        state.committed(batch, encoded);
        listener.accept(batch, events);
    }

    @Override
    public void close() {
        state.close();
    }
}
