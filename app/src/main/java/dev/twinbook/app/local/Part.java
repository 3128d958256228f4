package dev.twinbook.app.local;

/** What a sandbox city is made of. */
public enum Part {
    NODES,
    POSTGRES,
    KAFKA,
    REDIS
}
