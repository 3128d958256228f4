package dev.twinbook.app.local;

/** Which servers a sandbox runs. A folder may be opened as either. */
public enum SandboxKind {
    /** PostgreSQL, Kafka and Redis, and each node as a process of its own. */
    FULL,
    /** Only PostgreSQL, with the nodes inside this process. Its clock can be moved, and its books reset. */
    LIGHT
}
