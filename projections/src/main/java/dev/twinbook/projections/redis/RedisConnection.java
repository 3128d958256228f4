package dev.twinbook.projections.redis;

import static java.util.Objects.requireNonNull;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** One thread's connection to a given Redis server, or to the master: the endpoint, or the server that the Sentinels name. */
final class RedisConnection implements AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofMillis(500);

    /** A master that was replaced may go on answering, so the Sentinels are asked again this often. */
    private static final Duration TRUST = Duration.ofSeconds(3);

    private final RedisSettings settings;
    private final Duration timeout;
    private final @Nullable Sentinels sentinels;
    private @Nullable Jedis jedis;
    private @Nullable HostAndPort server;
    private MonotonicTime askedAt = MonotonicTime.longAgo();

    /** Connects to the master. */
    RedisConnection(RedisSettings settings, Duration timeout) {
        this(settings, timeout, null);
    }

    /** @param server null for the master */
    RedisConnection(RedisSettings settings, Duration timeout, @Nullable HostAndPort server) {
        this.settings = settings;
        this.timeout = timeout;
        RedisSettings.Endpoint endpoint = settings.endpoint();
        this.server = server == null && endpoint != null ? new HostAndPort(endpoint.host(), endpoint.port()) : server;
        sentinels = this.server == null ? new Sentinels(settings) : null;
    }

    @SuppressWarnings("deprecation") // The newer SslOptions read no PEM files.
    static Jedis connect(RedisSettings settings, RedisSettings.Login login, HostAndPort server, Duration timeout) {
        if (!settings.allowedHosts().test(server.getHost())) {
            throw new JedisException(
                    server + " is beyond loopback without TLS; set redis.tls, or access.without_tls: true");
        }
        RedisSettings.Endpoint endpoint = settings.endpoint();
        SSLParameters checks = new SSLParameters();
        checks.setEndpointIdentificationAlgorithm("HTTPS");
        return new Jedis(
                server,
                DefaultJedisClientConfig.builder()
                        .user(login.username())
                        .password(login.password())
                        .database(endpoint == null ? 0 : endpoint.database())
                        .ssl(settings.tls() != null)
                        .sslSocketFactory(settings.tls())
                        .sslParameters(checks)
                        .connectionTimeoutMillis((int) CONNECT_TIMEOUT.toMillis())
                        .socketTimeoutMillis((int) timeout.toMillis())
                        .build());
    }

    /** @throws UnavailableException on any failure; the next call connects anew */
    <T> T call(Function<Jedis, T> work) {
        try {
            return work.apply(connection());
        } catch (JedisException e) {
            close();
            if (sentinels != null) {
                sentinels.preferAnother();
            }
            throw new UnavailableException(
                    (sentinels != null ? settings : "Redis at " + server) + ": " + e.getMessage(), e);
        }
    }

    /** The master's replication. An endpoint's replicas are left out, since only its provider can reach them. */
    ReplicationInfo replication(Jedis redis) {
        ReplicationInfo info = ReplicationInfo.of(redis);
        return settings.endpoint() == null ? info : new ReplicationInfo(info.master(), info.offset(), List.of());
    }

    /** The server of the last call, which must have succeeded. */
    HostAndPort server() {
        return requireNonNull(server);
    }

    private Jedis connection() {
        if (sentinels != null && (jedis == null || askedAt.isOlderThan(TRUST))) {
            follow(sentinels);
        }
        if (jedis == null) {
            jedis = connect(settings, settings.login(), server(), timeout);
        }
        return jedis;
    }

    private void follow(Sentinels sentinels) {
        try {
            HostAndPort named = sentinels.master();
            if (!named.equals(server)) {
                close();
                server = named;
            }
        } catch (JedisException e) {
            // Without Sentinels there is no failover, so the last master still is one.
            if (server == null) {
                throw e;
            }
        }
        askedAt = MonotonicTime.now();
    }

    @Override
    public void close() {
        Jedis closing = jedis;
        jedis = null;
        if (closing != null) {
            try {
                closing.close();
            } catch (JedisException e) {
                LoggerFactory.getLogger(RedisConnection.class).debug("a broken connection was dropped", e);
            }
        }
    }
}
