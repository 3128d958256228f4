package dev.twinbook.projections.store;

import dev.twinbook.schemas.event.Event;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A place that is derived from the log. One thread calls it, and each call may throw {@code UnavailableException}. */
public interface ProjectionStore extends AutoCloseable {
    /** What a run of one Set's events changes, gathered in memory. */
    interface Changes {
        /** @return what it counts for in memory, as bytes of encoded events */
        long add(Event event, int encodedBytes);

        /**
         * Writes all of it together with the new checkpoint, or nothing. So an older snapshot never replaces a newer
         * one.
         *
         * @return false if the store no longer stands at {@code from}
         */
        boolean commit(Checkpoint from, Checkpoint to);
    }

    /** Empty when the store does not know what it holds of this Set. */
    Optional<Checkpoint> checkpoint(String set);

    /** The checkpoints of those of these Sets that have one, from one call. */
    Map<String, Checkpoint> checkpoints(List<String> sets);

    /** Whether the store has dropped a Set's checkpoint by itself, for lack of memory. */
    default boolean hasEvictedCheckpoint(String set) {
        return false;
    }

    /**
     * Removes all that it holds of a Set, and stands at {@link Checkpoint#START}.
     *
     * @param headSeq where the log ends; until it is back there, the store's content is not fit to be shown
     */
    void clear(String set, long headSeq);

    /** Unlike the other calls, any thread may make this one. */
    Changes begin(String set);

    @Override
    void close();
}
