package dev.twinbook.app.config;

import dev.twinbook.gateway.protection.RateLimit;
import dev.twinbook.gateway.protection.RateLimits;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The limits and times that protect a node.
 *
 * @param eachToken for every token that {@code tokens} does not name
 * @param longestWait from which new payments are refused
 * @param slowRoute the latency from which a route counts as failing
 * @param stuckAfter how long a writer may make no progress
 */
public record ProtectionConfig(
        @Default("{rate: 10000000}") RateLimit node,
        @Nullable RateLimit eachToken,
        Map<String, RateLimit> tokens,
        @Default("PT0.5S") Duration longestWait,
        @Default("PT1S") Duration slowRoute,
        @Default("PT5S") Duration stuckAfter) {
    public ProtectionConfig {
        check("longest_wait", longestWait, Duration.ofMillis(100));
        check("slow_route", slowRoute, Duration.ofMillis(100));
        check("stuck_after", stuckAfter, Duration.ofSeconds(1));
    }

    private static void check(String key, Duration given, Duration least) {
        BadKey.unless(
                given.compareTo(least) >= 0 && given.toHours() < 1,
                key,
                "must be at least " + least + ", and under PT1H");
    }

    public RateLimits.Settings rateLimits() {
        return new RateLimits.Settings(node, eachToken, tokens);
    }
}
