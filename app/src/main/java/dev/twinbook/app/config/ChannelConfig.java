package dev.twinbook.app.config;

import dev.twinbook.saga.bank.ChannelSpec;
import dev.twinbook.saga.calls.CallLimiter;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/** A bank channel: the addresses of its adapter, the preferred one first, and what signs its messages. */
public record ChannelConfig(
        List<URI> lines,
        Secret secret,
        @Default("PT10S") Duration timeout,
        @Default("2000") int maxInFlight) {
    private static final int MIN_SECRET = 16;

    public ChannelConfig {
        BadKey.unless(!lines.isEmpty(), "lines", "must list at least one URL");
        for (URI line : lines) {
            BadKey.unless(
                    line.toString().matches("https?://[^?#]+") && line.getHost() != null && line.getUserInfo() == null,
                    "lines",
                    "must be http:// or https:// URLs without a login, a query or a fragment");
        }
        BadKey.unless(
                secret.value().length() >= MIN_SECRET, "secret", "must be at least " + MIN_SECRET + " characters");
        BadKey.unless(timeout.toMillis() > 0, "timeout", "must be above zero");
        BadKey.unless(
                maxInFlight >= 1 && maxInFlight <= CallLimiter.MAX,
                "max_in_flight",
                "must be from 1 to " + CallLimiter.MAX);
    }

    public ChannelSpec spec(String name) {
        return new ChannelSpec(name, lines, secret.value(), timeout, maxInFlight);
    }
}
