package dev.twinbook.projections.redis;

import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;

/**
 * What a server says of its replication. The master knows of a new replica at once, where the Sentinels take seconds.
 *
 * @param offset how many bytes of changes it has had
 */
record ReplicationInfo(boolean master, long offset, List<Replica> replicas) {
    /** @param offset as it last acknowledged, which it does once a second */
    record Replica(HostAndPort address, long offset, Duration silence) {}

    private static final Pattern REPLICA =
            Pattern.compile("ip=([^,]+),port=(\\d+),state=online,offset=(\\d+),lag=(\\d+)");
    private static final Pattern OFFSET = Pattern.compile("master_repl_offset:(\\d+)");

    static ReplicationInfo of(Jedis redis) {
        String info = redis.info("replication");
        return new ReplicationInfo(
                !info.contains("role:slave"),
                OFFSET.matcher(info)
                        .results()
                        .mapToLong(found -> Long.parseLong(found.group(1)))
                        .findFirst()
                        .orElse(0),
                REPLICA.matcher(info)
                        .results()
                        .map(found -> new Replica(
                                new HostAndPort(found.group(1), Integer.parseInt(found.group(2))),
                                Long.parseLong(found.group(3)),
                                Duration.ofSeconds(Long.parseLong(found.group(4)))))
                        .toList());
    }
}
