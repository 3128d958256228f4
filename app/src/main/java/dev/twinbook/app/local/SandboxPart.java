package dev.twinbook.app.local;

/** What a sandbox city is made of. */
public enum SandboxPart {
    NODES,
    POSTGRES,
    KAFKA,
    REDIS
}
