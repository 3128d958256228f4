package dev.twinbook.audit.check;

import dev.twinbook.audit.replay.Replay;
import dev.twinbook.projections.store.Checkpoint;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A copy of what one Set's log leads to, which is compared once a replay has got to where it stands. */
interface StateCopy extends AutoCloseable {
    String name();

    /** Empty when it does not know where it stands. */
    Optional<Checkpoint> mark();

    /** Gives it the time to reach a seq, if it gets there by itself. */
    default void await(CheckpointCheck marks, long seq) {
        marks.await(name(), this::mark, seq);
    }

    /** @return why it was not wholly compared; null if it was */
    @Nullable
    String compare(Replay replay, Checkpoint checkpoint);

    @Override
    default void close() {}
}
