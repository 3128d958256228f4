package dev.twinbook.gateway.access;

/** What a caller may do. */
public enum Scope {
    READ,
    WRITE,
    /** Includes the other two. */
    ADMIN
}
