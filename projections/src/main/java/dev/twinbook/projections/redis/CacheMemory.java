package dev.twinbook.projections.redis;

import redis.clients.jedis.Jedis;

/**
 * What a Redis server says of its memory. It comes from {@code INFO}, since hosted servers often refuse {@code CONFIG}.
 *
 * @param maxBytes 0 for no limit
 * @param policy its {@code maxmemory-policy}; empty if the server hides it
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

    /** Whether eviction may explain a missing key. A new master does not know what the old one evicted. */
    public boolean mayLackKeys() {
        return evictedKeys > 0 || policy.isEmpty() || (maxBytes > 0 && !policy.equals("noeviction"));
    }

    /** Whether it has evicted keys, and may choose one that has no time to live. */
    boolean hasEvictedKeys() {
        return evictedKeys > 0 && !policy.equals("noeviction") && !policy.startsWith("volatile");
    }
}
