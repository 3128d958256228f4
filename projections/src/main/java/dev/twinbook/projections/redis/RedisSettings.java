package dev.twinbook.projections.redis;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a city's Redis.
 *
 * @param sentinels each as host:port
 * @param master the name under which the Sentinels know it
 * @param tls for both the data and the Sentinels; null for none
 * @param allowedHosts the hosts that may be sent the login, whatever the Sentinels name
 */
public record RedisSettings(
        List<String> sentinels,
        String master,
        Login login,
        Login sentinelLogin,
        @Nullable SSLSocketFactory tls,
        Predicate<String> allowedHosts) {
    public record Login(@Nullable String username, @Nullable String password) {
        @Override
        public String toString() {
            return "the Redis login of " + Objects.requireNonNullElse(username, "default");
        }
    }

    /** Without TLS, and with one password for the data and the Sentinels. */
    public RedisSettings(List<String> sentinels, String master, @Nullable String password) {
        this(sentinels, master, new Login(null, password), new Login(null, password), null, host -> true);
    }

    public RedisSettings limitedTo(Predicate<String> hosts) {
        return new RedisSettings(sentinels, master, login, sentinelLogin, tls, hosts);
    }

    @Override
    public String toString() {
        return "Redis behind the Sentinels at " + String.join(", ", sentinels);
    }
}
