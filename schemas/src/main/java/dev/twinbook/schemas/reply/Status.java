package dev.twinbook.schemas.reply;

/** How far a command has come. */
public enum Status {
    /** Done and durable. */
    ACCEPTED,
    /** Final: every balance is as if it had not been sent. */
    REJECTED,
    /** Durable, and waiting on the outside or for an approval. */
    PENDING,
    /** Not known to be done: send it again with the same id. */
    RETRY
}
