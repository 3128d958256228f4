package dev.twinbook.replication.redis;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a city's Redis.
 *
 * @param sentinels each as host:port
 * @param master the name under which the Sentinels know it
 * @param password of both the data and the Sentinels
 */
public record RedisSettings(
        List<String> sentinels, String master, @Nullable String password) {
    @Override
    public String toString() {
        return "Redis behind the Sentinels at " + String.join(", ", sentinels);
    }
}
