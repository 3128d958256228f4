package dev.twinbook.gateway.access;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Warns of tokens that will soon expire, in the metrics and the status. */
public final class TokenExpiry {
    /** It names no token, since every caller may read the status. */
    public record Report(
            long expiring, long expired, @Nullable String advice) {}

    private static final Duration WARNING_TIME = Duration.ofDays(14);

    private final InstantSource clock;
    private final MultiGauge secondsLeft;
    private volatile List<Identity> withExpiry = List.of();

    public TokenExpiry(TokenStore tokens, InstantSource clock, MeterRegistry meters) {
        this.clock = clock;
        this.secondsLeft = MultiGauge.builder("twinbook.token.expiry.seconds")
                .description("Time until a token expires; negative once it has")
                .register(meters);
        tokens.onChange(this::watch);
    }

    private void watch(List<Identity> tokens) {
        withExpiry = tokens.stream().filter(token -> token.expiresAt() != null).toList();
        secondsLeft.register(withExpiry.stream()
                .<MultiGauge.Row<?>>map(token -> MultiGauge.Row.of(
                        Tags.of("token", token.name()), () -> timeLeft(token).toSeconds()))
                .toList());
    }

    private Duration timeLeft(Identity token) {
        return Duration.between(clock.instant(), requireNonNull(token.expiresAt()));
    }

    public Report report() {
        List<Duration> near = withExpiry.stream()
                .map(this::timeLeft)
                .filter(left -> left.compareTo(WARNING_TIME) < 0)
                .toList();
        long expired = near.stream().filter(Duration::isNegative).count();
        String advice = "Some tokens expire within " + WARNING_TIME.toDays() + " days, or have expired;"
                + " 'twinbook tokens' shows which. Move each caller to a new token, and revoke the old one.";
        return new Report(near.size() - expired, expired, near.isEmpty() ? null : advice);
    }
}
