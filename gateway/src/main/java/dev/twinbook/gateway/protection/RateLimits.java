package dev.twinbook.gateway.protection;

import dev.twinbook.projections.redis.SharedBuckets;
import dev.twinbook.runtime.watchdog.FailureLog;
import dev.twinbook.runtime.watchdog.Loop;
import io.github.bucket4j.TimeMeter;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This node's rate limit, and each token's across the city. A node spends from its own copy of a token's bucket and
 * synchronises with Redis in the background. So any one node can use the whole limit, and what several overdraw is paid
 * back.
 */
public final class RateLimits implements AutoCloseable {
    /** @param each for every token that {@code tokens} does not name; null for no limit */
    public record Settings(RateLimit node, @Nullable RateLimit each, Map<String, RateLimit> tokens) {}

    /** @param countedIn {@code node}, {@code city}, or {@code share} while Redis is down or left out */
    public record Status(String limit, int rate, int burst, String countedIn, long refused) {}

    /** @param granted how many of the first may go on */
    record Refusal(int granted, String why, Duration retryAfter) {}

    private record Limited(String name, TokenBucket bucket, Counter refused) {
        Refusal refuse(int granted, int wanted) {
            refused.increment(wanted - granted);
            String why = "the " + name + " is over its rate limit of " + bucket.limit.rate() + " a second";
            return new Refusal(granted, why, bucket.waitFor(wanted - granted));
        }
    }

    private static final Duration SETTLE_EVERY = Duration.ofMillis(50);
    private static final Duration WHILE_REDIS_IS_DOWN = Duration.ofMillis(500);

    private final Settings settings;
    private final @Nullable SharedBuckets city;
    private final IntSupplier nodes;
    private final MeterRegistry meters;
    private final Limited node;
    private final Map<String, Limited> tokens = new ConcurrentHashMap<>();
    private final FailureLog failures = new FailureLog("the city's count of rate limits");
    private final Loop loop;

    /**
     * @param city null in a city without Redis, where each node has an equal share
     * @param nodes how many of the city's are running
     */
    public RateLimits(Settings settings, @Nullable SharedBuckets city, IntSupplier nodes, MeterRegistry meters) {
        this.settings = settings;
        this.city = city;
        this.nodes = nodes;
        this.meters = meters;
        node = limited("node", settings.node());
        settings.tokens().keySet().forEach(this::limitOf);
        loop = new Loop("rate-limits", this::settle, city == null ? () -> {} : city::close);
        loop.start();
    }

    private Limited limited(String name, RateLimit limit) {
        return new Limited(
                name,
                new TokenBucket(limit, TimeMeter.SYSTEM_NANOTIME),
                Counter.builder("twinbook.rate.limited")
                        .description("Commands and other calls refused by a rate limit")
                        .tag("limit", name)
                        .register(meters));
    }

    private @Nullable Limited limitOf(String token) {
        Limited known = tokens.get(token);
        RateLimit limit = known != null ? null : settings.tokens().getOrDefault(token, settings.each());
        return limit == null ? known : tokens.computeIfAbsent(token, name -> limited("token " + name, limit));
    }

    /** @return null if all may go on */
    @Nullable
    Refusal take(String token, int wanted) {

        Limited own = limitOf(token);
        int forToken = own == null ? wanted : own.bucket().take(wanted);
        int granted = node.bucket().take(forToken);
        if (granted < forToken) {
            if (own != null) {
                own.bucket().giveBack(forToken - granted);
            }
            return node.refuse(granted, wanted);
        }
        return own == null || granted == wanted ? null : own.refuse(granted, wanted);
    }

    /** Takes more than the buckets have. Later calls wait until that has flowed back. */
    void overdraw(String token, int count) {
        if (count > 0) {
            Stream.concat(Stream.of(node), Stream.ofNullable(limitOf(token)))
                    .forEach(limited -> limited.bucket().overdraw(count));
        }
    }

    private Duration settle() {
        List<Limited> all = List.copyOf(tokens.values());
        if (all.isEmpty()) {
            return WHILE_REDIS_IS_DOWN;
        }
        if (city == null) {
            return takeShares(all);
        }
        try {
            List<Duration> spent =
                    all.stream().map(token -> token.bucket().drainSpent()).toList();
            List<Duration> levels = city.spend(all.stream().map(Limited::name).toList(), spent);
            for (int i = 0; i < all.size(); i++) {
                all.get(i).bucket().follow(levels.get(i));
            }
            failures.clear();
            return SETTLE_EVERY;
        } catch (RuntimeException e) {
            failures.report(e);
            return takeShares(all);
        }
    }

    private Duration takeShares(List<Limited> all) {
        all.forEach(token -> token.bucket().shareAmong(Math.max(1, nodes.getAsInt())));
        return WHILE_REDIS_IS_DOWN;
    }

    public List<Status> statuses() {
        String countedIn = city != null && failures.problem() == null ? "city" : "share";
        return Stream.concat(
                        Stream.of(status(node, "node")),
                        new TreeMap<>(tokens).values().stream().map(token -> status(token, countedIn)))
                .toList();
    }

    private static Status status(Limited limited, String countedIn) {
        RateLimit limit = limited.bucket().limit;
        return new Status(limited.name(), limit.rate(), limit.size(), countedIn, (long)
                limited.refused().count());
    }

    @Override
    public void close() {
        loop.close();
    }
}
