package dev.twinbook.projections.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.runtime.UnavailableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * What came of logging in to Redis, and trying each command that a node uses on keys that nothing else reads.
 *
 * @param problems each a sentence with its remedy, like the warnings
 */
public record RedisRights(List<String> problems, List<String> warnings) {
    private static final String KEY_RULE = "~twinbook*";
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    /** K stands for a key of the cache, R for one of the rate limits, and S for the sweep's. No key is left behind. */
    private static final List<String> TRIES = List.of(
            "info",
            "dbsize",
            "time",
            "scan 0 count 1",
            "get R",
            "exists S",
            "mget K",
            "set K 1 pxat 1",
            "mset K 1",
            "pttl K",
            "pexpire K 0",
            "del K",
            "hset K field 1",
            "hincrby K field 1",
            "hget K field",
            "hdel K field",
            "unlink K",
            "zadd K 1 member",
            "zrange K 0 0",
            "zrem K member",
            "del K",
            "eval return 1 K",
            "watch K",
            "unwatch",
            "multi",
            "exec");

    /** The ACL rules that a node's user needs. */
    public static String rules() {
        Set<String> rules = new LinkedHashSet<>(List.of(KEY_RULE, "+select"));
        TRIES.forEach(command -> rules.add("+" + command.split(" ", 2)[0]));
        return String.join(" ", rules);
    }

    /** @throws UnavailableException if Redis is down, or refuses the login */
    public static RedisRights of(RedisSettings settings) {
        try (RedisConnection link = new RedisConnection(settings, TIMEOUT)) {
            return link.call(redis -> of(settings, redis));
        }
    }

    private static RedisRights of(RedisSettings settings, Jedis redis) {
        String suffix = "check:" + UUID.randomUUID();
        Set<String> missing = new LinkedHashSet<>();
        List<String> problems = new ArrayList<>();
        Set<String> warnings = new LinkedHashSet<>();
        for (String command : TRIES) {
            String name = command.split(" ", 2)[0];
            try {
                send(redis, command, suffix);
            } catch (JedisDataException e) {
                String answer = String.valueOf(e.getMessage());
                if (answer.startsWith("NOAUTH")) {
                    throw e;
                } else if (answer.contains("NOPERM")) {
                    missing.add(answer.contains("to access") ? KEY_RULE : "+" + name);
                } else if (answer.startsWith("OOM")) {
                    warnings.add(settings + " is full, so cached reads go to the writers; raise its maxmemory");
                } else if (missing.isEmpty() && problems.isEmpty()) {
                    // Later refusals may only follow from an earlier one.
                    problems.add("%s refuses %s (%s); it must be a master of version 6.2 or later, without cluster mode"
                            .formatted(settings, name, answer.strip()));
                }
            }
        }
        if (!missing.isEmpty()) {
            problems.add("%s denies some of what a node does; grant it: ACL SETUSER %s %s"
                    .formatted(settings, settings.login().user(), String.join(" ", missing)));
        } else if (problems.isEmpty() && ServerInfo.of(redis).number("cluster_enabled:") == 1) {
            problems.add(settings + " runs in cluster mode, which has no transactions across keys; turn that off");
        }
        return new RedisRights(problems, List.copyOf(warnings));
    }

    private static void send(Jedis redis, String command, String suffix) {
        List<String> words = List.of(command.split(" ", -1));
        redis.sendCommand(
                () -> words.get(0).getBytes(UTF_8),
                words.stream()
                        .skip(1)
                        .map(word -> switch (word) {
                            case "K" -> CacheFormat.PREFIX + suffix;
                            case "R" -> SharedBuckets.PREFIX + suffix;
                            case "S" -> CacheSweeper.TURN_KEY;
                            default -> word;
                        })
                        .toArray(String[]::new));
    }
}
