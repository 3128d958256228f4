package dev.twinbook.finance.reconcile.source;

import org.jspecify.annotations.Nullable;

/** What statements are matched with: a channel in all Sets, or one account as {@code name@set}. */
public record Subject(@Nullable String channel, @Nullable String account) {
    public Subject {
        if ((channel == null) == (account == null)) {
            throw new IllegalArgumentException("give either a channel or an account");
        }
    }

    public String title() {
        return channel != null ? "channel " + channel : "account " + account;
    }
}
