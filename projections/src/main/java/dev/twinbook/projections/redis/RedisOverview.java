package dev.twinbook.projections.redis;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/**
 * What a city's Redis servers and Sentinels say of themselves now.
 *
 * @param servers the master first; none if no Sentinel can name it
 */
public record RedisOverview(List<Server> servers, List<Sentinel> sentinels) {
    /** It has either its {@code usage} or a {@code problem}. */
    public record Server(
            String address,
            String role,
            @Nullable Usage usage,
            @Nullable String problem) {
        /** Whether it answers, and is the master or follows it. */
        @JsonIgnore
        public boolean isWorking() {
            return usage != null && usage.behindBytes() != null;
        }
    }

    /**
     * @param maxMemoryBytes 0 for no limit
     * @param behindBytes the changes that a replica has yet to acknowledge; null if it does not follow the master
     */
    public record Usage(
            long keys,
            long memoryBytes,
            long maxMemoryBytes,
            long clients,
            @Nullable Long behindBytes) {}

    /** @param master the server that it takes for the master */
    public record Sentinel(
            String address,
            @Nullable String master,
            @Nullable String problem) {}

    private static final Duration TIMEOUT = Duration.ofMillis(500);

    /** It blocks, and reports what does not answer. */
    public static RedisOverview of(RedisSettings settings) {
        RedisSettings.Endpoint endpoint = settings.endpoint();
        if (endpoint != null) {
            HostAndPort address = new HostAndPort(endpoint.host(), endpoint.port());
            return new RedisOverview(List.of(server(settings, address, "master", 0L)), List.of());
        }
        Sentinels sentinels = new Sentinels(settings);
        List<Server> servers = new ArrayList<>();
        try {
            HostAndPort master = sentinels.master();
            Map<HostAndPort, Long> behind = followersOf(settings, master);
            servers.add(server(settings, master, "master", 0L));
            Stream.concat(
                            behind.keySet().stream(),
                            replicasKnownTo(settings, sentinels.known().get(0)))
                    .distinct()
                    .sorted(Comparator.comparing(HostAndPort::toString))
                    .forEach(replica -> servers.add(server(settings, replica, "replica", behind.get(replica))));
        } catch (JedisException expected) {
            // Each Sentinel's own problem says why.
        }
        return new RedisOverview(
                servers,
                sentinels.known().stream()
                        .sorted(Comparator.comparing(HostAndPort::toString))
                        .map(address -> sentinel(settings, address))
                        .toList());
    }

    private static Map<HostAndPort, Long> followersOf(RedisSettings settings, HostAndPort master) {
        try (Jedis redis = RedisConnection.connect(settings, settings.login(), master, TIMEOUT)) {
            ReplicationInfo replication = ReplicationInfo.of(redis);
            return replication.replicas().stream()
                    .collect(Collectors.toMap(
                            ReplicationInfo.Replica::address,
                            replica -> replication.offset() - replica.offset(),
                            Math::min));
        } catch (JedisException masterIsDown) {
            return Map.of();
        }
    }

    /** Unlike the master, a Sentinel remembers a replica that is down. */
    private static Stream<HostAndPort> replicasKnownTo(RedisSettings settings, HostAndPort sentinel) {
        try (Jedis redis = RedisConnection.connect(settings, settings.sentinelLogin(), sentinel, TIMEOUT)) {
            return redis.sentinelReplicas(settings.master()).stream().map(Sentinels::addressOf);
        }
    }

    private static Server server(RedisSettings settings, HostAndPort address, String role, @Nullable Long behindBytes) {
        try (Jedis redis = RedisConnection.connect(settings, settings.login(), address, TIMEOUT)) {
            ServerInfo info = ServerInfo.of(redis);
            CacheMemory memory = CacheMemory.of(info);
            Usage usage = new Usage(
                    redis.dbSize(),
                    memory.usedBytes(),
                    memory.maxBytes(),
                    info.number("connected_clients:"),
                    behindBytes);
            return new Server(address.toString(), role, usage, null);
        } catch (JedisException e) {
            return new Server(address.toString(), role, null, String.valueOf(e.getMessage()));
        }
    }

    private static Sentinel sentinel(RedisSettings settings, HostAndPort address) {
        try (Jedis redis = RedisConnection.connect(settings, settings.sentinelLogin(), address, TIMEOUT)) {
            List<String> master = redis.sentinelGetMasterAddrByName(settings.master());
            return master == null
                    ? new Sentinel(address.toString(), null, "it does not know the master " + settings.master())
                    : new Sentinel(address.toString(), String.join(":", master), null);
        } catch (JedisException e) {
            return new Sentinel(address.toString(), null, String.valueOf(e.getMessage()));
        }
    }
}
