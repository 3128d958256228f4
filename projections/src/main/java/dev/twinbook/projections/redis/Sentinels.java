package dev.twinbook.projections.redis;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** Asks the Sentinels for the master. It learns of those that are added later, so that any of them can be taken away. */
final class Sentinels {
    private static final Duration TIMEOUT = Duration.ofMillis(500);
    private static final int MAX_LEARNT = 16;

    private final RedisSettings settings;
    private final List<HostAndPort> configured;

    /** The next to ask comes first. */
    private List<HostAndPort> known;

    Sentinels(RedisSettings settings) {
        this.settings = settings;
        configured = settings.sentinels().stream().map(HostAndPort::from).toList();
        known = new ArrayList<>(configured);
    }

    /** @throws JedisException if none can say */
    HostAndPort master() {
        String problem = "none knows the master " + settings.master();
        for (int tries = 0; tries < known.size(); tries++) {
            try (Jedis asked = RedisConnection.connect(settings, settings.sentinelLogin(), known.get(0), TIMEOUT)) {
                List<String> address = asked.sentinelGetMasterAddrByName(settings.master());
                if (address != null && address.size() == 2) {
                    learn(asked.sentinelSentinels(settings.master()));
                    return new HostAndPort(address.get(0), Integer.parseInt(address.get(1)));
                }
            } catch (JedisException e) {
                problem = String.valueOf(e.getMessage());
            }
            preferAnother();
        }
        throw new JedisException(problem);
    }

    /** One that is cut off from the others goes on naming a master that they have replaced. */
    void preferAnother() {
        Collections.rotate(known, -1);
    }

    /** After {@link #master}, the one that answered comes first. */
    List<HostAndPort> known() {
        return List.copyOf(known);
    }

    /** Of a server or a Sentinel, as a Sentinel lists it. */
    static HostAndPort addressOf(Map<String, String> listed) {
        return new HostAndPort(listed.get("ip"), Integer.parseInt(listed.get("port")));
    }

    private void learn(List<Map<String, String>> peers) {
        Set<HostAndPort> all = new LinkedHashSet<>(List.of(known.get(0)));
        peers.stream()
                .filter(peer -> !peer.getOrDefault("flags", "").contains("down"))
                .limit(MAX_LEARNT)
                .forEach(peer -> all.add(addressOf(peer)));
        all.addAll(configured);
        known = new ArrayList<>(all);
    }
}
