package dev.twinbook.schemas.event;

import org.jspecify.annotations.Nullable;

/** Caps on the money that leaves an account. */
public record Limits(
        @Nullable Long perPayment,
        @Nullable Long perDay,
        @Nullable Long creditLimit) {
    /** Null if there is no limit at all. */
    public static @Nullable Limits of(@Nullable Long perPayment, @Nullable Long perDay, long creditLimit) {
        return perPayment == null && perDay == null && creditLimit == 0
                ? null
                : new Limits(perPayment, perDay, creditLimit == 0 ? null : creditLimit);
    }

    /** How far an account with these limits may be overdrawn. */
    public static long creditOf(@Nullable Limits limits) {
        return limits == null || limits.creditLimit == null ? 0 : limits.creditLimit;
    }
}
