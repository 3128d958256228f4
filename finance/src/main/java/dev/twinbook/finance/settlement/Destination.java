package dev.twinbook.finance.settlement;

import org.jspecify.annotations.Nullable;

/**
 * Where a merchant's account is paid out to, and on which terms. A term that is null does not apply.
 *
 * @param name of the destination's holder
 * @param reserve such as {@code 10%:P30D}
 * @param delay such as {@code P2D}
 * @param minimum in minor units
 * @param scale the decimals of the minimum's currency; null without a minimum
 */
public record Destination(
        String account,
        String channel,
        String destination,
        @Nullable String name,
        @Nullable String reserve,
        @Nullable String delay,
        @Nullable Long minimum,
        @Nullable Integer scale) {
    public Destination(String account, String channel, String destination) {
        this(account, channel, destination, null, null, null, null, null);
    }
}
