package dev.twinbook.schemas.event;

import org.jspecify.annotations.Nullable;

/** A value that the whole deployment shares; null once removed. */
public record Setting(String key, @Nullable String value, long version) {}
