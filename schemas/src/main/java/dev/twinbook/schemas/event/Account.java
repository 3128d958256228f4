package dev.twinbook.schemas.event;

import org.jspecify.annotations.Nullable;

/** An account as an event leaves it. */
public record Account(
        String account,
        String currency,
        long balance,
        long held,
        Account.Status status,
        long version,
        boolean allowNegative,
        @Nullable Limits limits,
        long spentDay,
        long spent,
        long openItems,
        @Nullable Long metadataSeq) {

    public enum Status {
        OPEN,
        FROZEN,
        CLOSED
    }

    public long available() {
        return balance - held;
    }
}
