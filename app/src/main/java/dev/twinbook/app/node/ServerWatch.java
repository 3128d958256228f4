package dev.twinbook.app.node;

import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.redis.RedisOverview;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.runtime.UnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reports which of the city's Kafka and Redis servers run. A node that is idle, or that has other servers to use, would
 * not notice one that is down.
 */
final class ServerWatch {
    private record Server(String service, String role, String address, String state) {
        static Server of(String service, String role, String address, boolean up) {
            return new Server(service, role, address, up ? "up" : "down");
        }
    }

    private static final Duration EVERY = Duration.ofSeconds(3);

    private volatile List<Server> brokers = List.of();
    private volatile List<Server> caches = List.of();

    private ServerWatch() {}

    static void start(NodeContext site) {
        ServerWatch watch = new ServerWatch();
        KafkaSettings kafka = site.kafka();
        if (kafka != null) {
            Topics topics = site.parts().own(new Topics(kafka));
            site.repeat("kafka-watch", EVERY, () -> watch.brokers = brokersOf(topics, kafka));
        }
        RedisSettings redis = site.redis();
        if (redis != null) {
            site.repeat("redis-watch", EVERY, () -> watch.caches = serversOf(RedisOverview.of(redis)));
        }
        site.parts()
                .report(
                        "servers",
                        () -> Stream.concat(watch.brokers.stream(), watch.caches.stream())
                                .toList());
    }

    private static List<Server> brokersOf(Topics topics, KafkaSettings kafka) {
        try {
            return topics.brokers().stream()
                    .map(broker -> broker.isEmpty()
                            ? Server.of("kafka", "broker", broker.idString(), false)
                            : Server.of("kafka", "broker", broker.host() + ":" + broker.port(), true))
                    .toList();
        } catch (UnavailableException e) {
            return List.of(Server.of(
                    "kafka", "cluster", String.valueOf(kafka.properties().get("bootstrap.servers")), false));
        }
    }

    private static List<Server> serversOf(RedisOverview redis) {
        return Stream.concat(
                        redis.servers().stream()
                                .map(server -> Server.of("redis", server.role(), server.address(), server.isWorking())),
                        redis.sentinels().stream()
                                .map(sentinel ->
                                        Server.of("redis", "sentinel", sentinel.address(), sentinel.problem() == null)))
                .toList();
    }
}
