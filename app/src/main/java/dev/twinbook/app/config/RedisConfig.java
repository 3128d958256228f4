package dev.twinbook.app.config;

import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.projections.redis.RedisSettings.Login;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A city's Redis, found through its Sentinels. They take the same login as the data, unless they have a password of their own. */
public record RedisConfig(
        List<Address> sentinels,
        @Default("twinbook") String master,
        @Nullable String username,
        @Nullable Secret password,
        @Nullable String sentinelUsername,
        @Nullable Secret sentinelPassword,
        @Default("true") boolean sentinelLogin,
        @Nullable TlsConfig tls) {
    public RedisConfig {
        BadKey.unless(!sentinels.isEmpty(), "sentinels", "must list at least one host:port");
        BadKey.unless(username == null || password != null, "username", "needs a password");
        BadKey.unless(
                sentinelUsername == null || sentinelPassword != null, "sentinel_username", "needs a sentinel_password");
        BadKey.unless(
                sentinelLogin || sentinelPassword == null,
                "sentinel_password",
                "is of no use with sentinel_login: false");
    }

    public RedisSettings settings() {
        Login data = login(username, password);
        return new RedisSettings(
                sentinels.stream().map(Address::toString).toList(),
                master,
                data,
                sentinelLogin && sentinelPassword == null ? data : login(sentinelUsername, sentinelPassword),
                tls == null ? null : tls.sockets(),
                host -> true);
    }

    private static Login login(@Nullable String username, @Nullable Secret password) {
        return new Login(username, password == null ? null : password.value());
    }
}
