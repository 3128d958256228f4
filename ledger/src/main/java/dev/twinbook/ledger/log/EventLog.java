package dev.twinbook.ledger.log;

import java.time.Instant;
import java.util.Optional;

/** One Set's log, as a node that would write it sees it. Only the writer's thread calls it, except for {@link #disown}. */
public interface EventLog {
    /**
     * Starts a session in a new epoch, unless the Set is another node's to write.
     *
     * @throws UnavailableException if a database fails or cannot be trusted, or another node wins a race
     */
    OpenResult open();

    /** Called between two batches of a session. Gives the reason if the writer should now end the session. */
    default Optional<String> reasonToHandOver() {
        return Optional.empty();
    }

    /** Called just before a session is closed. */
    default void endingSession() {}

    /** Tells other nodes that this node finds the log damaged or shorter than it was. This never throws. */
    default void reportDamage() {}

    /** Says, from any thread, that the writer is stuck, so that this node no longer counts as the Set's writer. */
    default void disown() {}

    sealed interface OpenResult {}

    /** This node is not to write the Set now. */
    record Standby(String why) implements OpenResult {}

    /**
     * One node's unbroken period as the Set's writer. It takes a further epoch whenever it changes its mode. After any
     * call throws, the session is over and the outcome of that call is unknown.
     */
    non-sealed interface WriterSession extends OpenResult, AutoCloseable {
        /** The epoch for the next batch, with the log's head when that epoch began. It changes only between batches. */
        LogHead head();

        /** The time for the next batch. It throws if this node's clock disagrees with the database's. */
        Instant now();

        /** Returns once the batch is durable, and so confirms the epoch too. */
        void append(Batch batch);

        /** Returns only if no later epoch had begun when it was called. */
        void confirm();

        /** Renews the lease. The writer's own thread calls this, so that a stuck writer loses the Set. */
        void keepAlive();

        /** Releases the lease. This never throws. */
        @Override
        void close();
    }
}
