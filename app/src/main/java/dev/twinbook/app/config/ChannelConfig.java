package dev.twinbook.app.config;

import static java.util.Objects.requireNonNull;

import dev.twinbook.saga.bank.ChannelSpec;
import dev.twinbook.saga.calls.CallLimiter;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A bank channel: the addresses of its adapter, the preferred one first, and what signs its messages; or else its payment files. */
public record ChannelConfig(
        List<URI> lines,
        @Nullable PaymentFileConfig file,
        @Nullable Secret secret,
        @Default("PT10S") Duration timeout,
        @Default("2000") int maxInFlight) {
    private static final int MIN_SECRET = 16;

    public ChannelConfig {
        BadKey.unless(file != null || !lines.isEmpty(), "lines", "must list at least one URL");
        BadKey.unless(file == null || lines.isEmpty(), "file", "cannot be given with lines");
        BadKey.unless(file != null || secret != null, "secret", "is missing");
        for (URI line : lines) {
            BadKey.unless(
                    line.toString().matches("https?://[^?#]+") && line.getHost() != null && line.getUserInfo() == null,
                    "lines",
                    "must be http:// or https:// URLs without a login, a query or a fragment");
        }
        BadKey.unless(
                secret == null || secret.value().length() >= MIN_SECRET,
                "secret",
                "must be at least " + MIN_SECRET + " characters");
        BadKey.unless(timeout.toMillis() > 0, "timeout", "must be above zero");
        BadKey.unless(
                maxInFlight >= 1 && maxInFlight <= CallLimiter.MAX,
                "max_in_flight",
                "must be from 1 to " + CallLimiter.MAX);
    }

    /** Only for a channel with lines. */
    public ChannelSpec spec(String name) {
        return new ChannelSpec(name, lines, requireNonNull(secret).value(), timeout, maxInFlight);
    }
}
