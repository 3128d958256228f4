package dev.twinbook.schemas.event;

import org.jspecify.annotations.Nullable;

/** An account or a channel, and what it paid of an order. */
public record OrderSource(
        @Nullable String account,
        @Nullable String channel,
        @Nullable Long upTo,
        long amount,
        long refunded,
        long refunding) {
    public OrderSource withRefunds(long nowRefunded, long nowRefunding) {
        return new OrderSource(account, channel, upTo, amount, nowRefunded, nowRefunding);
    }
}
