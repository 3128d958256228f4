package dev.twinbook.audit.check;

import dev.twinbook.audit.replay.Replay;
import dev.twinbook.projections.store.Checkpoint;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A copy of one Set's state. It is compared with a replay once the replay has reached the copy's checkpoint. */
interface StateCopy extends AutoCloseable {
    String name();

    /** Empty if the copy has no checkpoint. */
    Optional<Checkpoint> checkpoint();

    /** Waits for the copy to reach a seq, if the copy advances by itself. */
    default void await(CheckpointCheck checkpoints, long seq) {
        checkpoints.await(name(), this::checkpoint, seq);
    }

    /** Tries a quicker way to bring an empty replay to this copy's checkpoint. If that fails, the replay stays empty. */
    default void tryShortcut(Replay replay) {}

    /** @return why it was not wholly compared; null if it was */
    @Nullable
    String compare(Replay replay, Checkpoint checkpoint);

    @Override
    default void close() {}
}
