package dev.twinbook.ledger.log;

import java.time.Instant;

/** One Set's log, as a node that would write it sees it. */
public interface EventLog {
    /**
     * Becomes the writer, in a new epoch.
     *
     * @throws UnavailableException saying why this node cannot write now
     */
    WriterSession open();

    /** Says that this node finds the log damaged or shorter than it was, so that no other node builds on it unawares. This never throws. */
    default void object() {}

    /** Says, from any thread, that the writer is stuck, so that this node no longer passes for the Set's writer. */
    default void disown() {}

    /** One unbroken run of writing. After any call throws, it is over and the outcome of that call is unknown. */
    interface WriterSession extends AutoCloseable {
        /** The epoch for the next batch, with the log's head when it began. Only {@link #keepAlive} changes it. */
        LogHead head();

        /** The time for the next batch. It throws rather than give one that the database would disagree with. */
        Instant now();

        /** Returns once the batch is durable, and so confirms the epoch too. */
        void append(Batch batch);

        /** Returns only if no later epoch had begun when it was called. */
        void confirm();

        /** Called a few times a second by the writer's own thread, so that a stuck writer loses its place. */
        void keepAlive();

        /** Ends it. This never throws. */
        @Override
        void close();
    }
}
