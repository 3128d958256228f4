package dev.twinbook.schemas.event;

import org.jspecify.annotations.Nullable;

/** Caps on the money that leaves an account. */
public record Limits(@Nullable Long perPayment, @Nullable Long perDay) {}
