package dev.twinbook.replication.redis;

import dev.twinbook.ledger.UnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.exceptions.JedisException;

/** One thread's connection to whichever Redis the Sentinels call the master. */
final class RedisLink implements AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofMillis(500);

    /** A master that was replaced may go on answering, so the Sentinels are asked again this often. */
    private static final Duration TRUST = Duration.ofSeconds(3);

    private final RedisSettings settings;
    private final Duration patience;
    private @Nullable Jedis jedis;
    private @Nullable HostAndPort master;
    private long askedAtNanos;
    private int sentinel;

    RedisLink(RedisSettings settings, Duration patience) {
        this.settings = settings;
        this.patience = patience;
    }

    /** @throws UnavailableException on any failure; the next call connects anew */
    <T> T call(Function<Jedis, T> work) {
        try {
            return work.apply(connection());
        } catch (JedisException e) {
            close();
            throw new UnavailableException(settings + ": " + e.getMessage(), e);
        }
    }

    private Jedis connection() {
        if (jedis == null || System.nanoTime() - askedAtNanos > TRUST.toNanos()) {
            HostAndPort named = askSentinels();
            askedAtNanos = System.nanoTime();
            if (jedis == null || !named.equals(master)) {
                close();
                jedis = new Jedis(named, config(patience));
                master = named;
            }
        }
        return jedis;
    }

    private HostAndPort askSentinels() {
        String problem = "none knows the master " + settings.master();
        for (int tries = 0; tries < settings.sentinels().size(); tries++) {
            try (Jedis asked =
                    new Jedis(HostAndPort.from(settings.sentinels().get(sentinel)), config(CONNECT_TIMEOUT))) {
                List<String> address = asked.sentinelGetMasterAddrByName(settings.master());
                if (address != null && address.size() == 2) {
                    return new HostAndPort(address.get(0), Integer.parseInt(address.get(1)));
                }
            } catch (JedisException e) {
                problem = String.valueOf(e.getMessage());
            }
            sentinel = (sentinel + 1) % settings.sentinels().size();
        }
        if (master == null) {
            throw new JedisException(problem);
        }
        // Without Sentinels there is no failover, so the last master still is one.
        return master;
    }

    private JedisClientConfig config(Duration timeout) {
        return DefaultJedisClientConfig.builder()
                .password(settings.password())
                .connectionTimeoutMillis((int) CONNECT_TIMEOUT.toMillis())
                .socketTimeoutMillis((int) timeout.toMillis())
                .build();
    }

    @Override
    public void close() {
        Jedis closing = jedis;
        jedis = null;
        if (closing != null) {
            try {
                closing.close();
            } catch (JedisException e) {
                LoggerFactory.getLogger(RedisLink.class).debug("a broken connection was dropped", e);
            }
        }
    }
}
