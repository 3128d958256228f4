package dev.twinbook.app.config;

import dev.twinbook.projections.redis.CacheRetention;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.projections.redis.RedisSettings.Endpoint;
import dev.twinbook.projections.redis.RedisSettings.Login;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A city's Redis, at one URL or found through its Sentinels. They take the same login as the data, unless they have a
 * password of their own.
 */
public record RedisConfig(
        @Nullable Secret url,
        List<Address> sentinels,
        @Default("twinbook") String master,
        @Nullable String username,
        @Nullable Secret password,
        @Nullable String sentinelUsername,
        @Nullable Secret sentinelPassword,
        @Default("true") boolean sentinelLogin,
        @Nullable TlsConfig tls,
        @Default("P7D") Duration idleTimeout,
        @Default("false") boolean keepAll) {
    private static final Duration MIN_IDLE_TIMEOUT = Duration.ofSeconds(1);

    public RedisConfig {
        if (url == null) {
            BadKey.unless(!sentinels.isEmpty(), "sentinels", "must list at least one host:port, unless there is a url");
        } else {
            RedisUrl parts = RedisUrl.parse(url);
            BadKey.unless(sentinels.isEmpty(), "url", "takes the place of sentinels; give only one of them");
            BadKey.unless(sentinelPassword == null, "sentinel_password", "is of no use with a url");
            BadKey.unless(tls == null || parts.tls(), "url", "must start with rediss:// beside tls");
            BadKey.unless(username == null || parts.login().username() == null, "username", "is in the url already");
            BadKey.unless(password == null || parts.login().password() == null, "password", "is in the url already");
        }
        Login login = login(url, username, password);
        BadKey.unless(
                login.username() == null || login.password() != null,
                username == null ? "url" : "username",
                "needs a password");
        BadKey.unless(
                sentinelUsername == null || sentinelPassword != null, "sentinel_username", "needs a sentinel_password");
        BadKey.unless(
                sentinelLogin || sentinelPassword == null,
                "sentinel_password",
                "is of no use with sentinel_login: false");
        BadKey.unless(idleTimeout.compareTo(MIN_IDLE_TIMEOUT) >= 0, "idle_timeout", "must be at least PT1S");
    }

    /** Where a node connects first: the URL's host, or the Sentinels. */
    public List<Address> addresses() {
        return url == null ? sentinels : List.of(RedisUrl.parse(url).address());
    }

    boolean usesTls() {
        return url == null ? tls != null : RedisUrl.parse(url).tls();
    }

    public RedisSettings settings() {
        RedisUrl parts = url == null ? null : RedisUrl.parse(url);
        Login data = login(url, username, password);
        return new RedisSettings(
                parts == null
                        ? null
                        : new Endpoint(parts.address().host(), parts.address().port(), parts.database()),
                sentinels.stream().map(Address::toString).toList(),
                master,
                data,
                sentinelLogin && sentinelPassword == null ? data : login(null, sentinelUsername, sentinelPassword),
                usesTls()
                        ? Objects.requireNonNullElse(tls, new TlsConfig(null, null, null))
                                .sockets()
                        : null,
                host -> true,
                keepAll ? CacheRetention.KEEP_ALL : new CacheRetention(idleTimeout));
    }

    private static Login login(@Nullable Secret url, @Nullable String username, @Nullable Secret password) {
        Login inUrl = url == null ? new Login(null, null) : RedisUrl.parse(url).login();
        return new Login(
                username == null ? inUrl.username() : username, password == null ? inUrl.password() : password.value());
    }
}
