package dev.twinbook.gateway.protection;

import org.jspecify.annotations.Nullable;

/**
 * A rate limit, in which each command and each other call counts as one.
 *
 * @param rate a second
 * @param burst how many may come at once after a quiet time; one second's worth if null
 */
public record RateLimit(int rate, @Nullable Integer burst) {
    public RateLimit {
        if (rate < 1 || (burst != null && burst < 1)) {
            throw new IllegalArgumentException((rate < 1 ? "rate" : "burst") + " must be at least 1");
        }
    }

    int size() {
        return burst == null ? rate : burst;
    }
}
