package dev.twinbook.app.config;

/** What a caller may do. */
public enum Scope {
    READ,
    WRITE,
    ADMIN
}
