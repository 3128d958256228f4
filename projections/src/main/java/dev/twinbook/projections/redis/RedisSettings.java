package dev.twinbook.projections.redis;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a city's Redis, and what it keeps.
 *
 * @param endpoint null if the Sentinels name the servers
 * @param sentinels each as host:port; none beside an endpoint
 * @param master the name under which the Sentinels know it
 * @param tls for both the data and the Sentinels; null for none
 * @param allowedHosts the hosts that may be sent the login, whatever the Sentinels name
 */
public record RedisSettings(
        @Nullable Endpoint endpoint,
        List<String> sentinels,
        String master,
        Login login,
        Login sentinelLogin,
        @Nullable SSLSocketFactory tls,
        Predicate<String> allowedHosts,
        CacheRetention retention) {
    /** The one address of a hosted Redis, whose provider moves it to the master. */
    public record Endpoint(String host, int port, int database) {}

    public record Login(@Nullable String username, @Nullable String password) {
        String user() {
            return Objects.requireNonNullElse(username, "default");
        }

        @Override
        public String toString() {
            return "the Redis login of " + user();
        }
    }

    /** Without TLS, and with one password for the data and the Sentinels. */
    public RedisSettings(List<String> sentinels, String master, @Nullable String password) {
        this(
                null,
                sentinels,
                master,
                new Login(null, password),
                new Login(null, password),
                null,
                host -> true,
                CacheRetention.DEFAULT);
    }

    public RedisSettings limitedTo(Predicate<String> hosts) {
        return new RedisSettings(endpoint, sentinels, master, login, sentinelLogin, tls, hosts, retention);
    }

    public RedisSettings keeping(CacheRetention other) {
        return new RedisSettings(endpoint, sentinels, master, login, sentinelLogin, tls, allowedHosts, other);
    }

    @Override
    public String toString() {
        return endpoint == null
                ? "Redis behind the Sentinels at " + String.join(", ", sentinels)
                : "Redis at " + endpoint.host() + ":" + endpoint.port();
    }
}
