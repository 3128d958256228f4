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

    /** What may be spent, with credit. */
    public long available() {
        return available(ownMoney(), limits);
    }

    public static long available(long ownMoney, @Nullable Limits limits) {
        long credit = Limits.creditOf(limits);
        return ownMoney > Long.MAX_VALUE - credit ? Long.MAX_VALUE : ownMoney + credit;
    }

    /** What may be spent without credit. */
    public long ownMoney() {
        return balance - held;
    }
}
