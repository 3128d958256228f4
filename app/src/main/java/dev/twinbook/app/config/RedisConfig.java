package dev.twinbook.app.config;

import dev.twinbook.replication.redis.RedisSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A city's Redis, found through its Sentinels. They take the same password as the data. */
public record RedisConfig(
        List<Address> sentinels,
        @Default("twinbook") String master,
        @Nullable Secret password) {
    public RedisConfig {
        BadKey.unless(!sentinels.isEmpty(), "sentinels", "must list at least one host:port");
    }

    public RedisSettings settings() {
        return new RedisSettings(
                sentinels.stream().map(Address::toString).toList(), master, password == null ? null : password.value());
    }
}
