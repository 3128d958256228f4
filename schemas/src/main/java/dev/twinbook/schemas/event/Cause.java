package dev.twinbook.schemas.event;

/** The event of another Set that led to this one, and the id of the command that began it all. */
public record Cause(String set, long generation, long seq, String command) {}
