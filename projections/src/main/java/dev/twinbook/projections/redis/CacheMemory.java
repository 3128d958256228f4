package dev.twinbook.projections.redis;

import redis.clients.jedis.Jedis;

/**
 * What a Redis server says of its memory. It comes from {@code INFO}, since hosted servers often refuse {@code CONFIG}.
 *
 * @param maxBytes 0 for no limit
 * @param policy its {@code maxmemory-policy}
 * @param evictedKeys like {@code refusedWrites}, since the server started
 */
public record CacheMemory(long usedBytes, long maxBytes, String policy, long evictedKeys, long refusedWrites) {
    static CacheMemory of(Jedis redis) {
        return of(ServerInfo.of(redis));
    }

    static CacheMemory of(ServerInfo info) {
        return new CacheMemory(
                info.number("used_memory:"),
                info.number("maxmemory:"),
                info.text("maxmemory_policy:"),
                info.number("evicted_keys:"),
                info.number("errorstat_OOM:count="));
    }

    /** Whether a key that never expires can be missing without a fault. */
    public boolean mayLackKeys() {
        return evictsAnyKey() && (maxBytes > 0 || evictedKeys > 0);
    }

    boolean hasEvictedKeys() {
        return evictsAnyKey() && evictedKeys > 0;
    }

    private boolean evictsAnyKey() {
        return policy.startsWith("allkeys");
    }
}
