package dev.twinbook.app.local;

import dev.twinbook.sandbox.Folder;
import dev.twinbook.sandbox.Kafka;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.Postgres;
import dev.twinbook.sandbox.Redis;
import dev.twinbook.sandbox.Server;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** One city's processes. */
final class LocalCity {
    private static final int FIRST_USUAL_PORT = 7400;
    private static final int PORTS_A_CITY = 10;

    final String name;
    final List<LocalNode> nodes;
    final Postgres postgres;
    final Kafka kafka;
    final Redis redis;

    LocalCity(Folder folder, String name, int index, int nodeCount, Path config) {
        int usual = FIRST_USUAL_PORT + index * PORTS_A_CITY;
        this.name = name;
        this.nodes = IntStream.rangeClosed(1, nodeCount)
                .mapToObj(number -> new LocalNode(folder, name, number, number == 1 ? usual : Ports.ANY, config))
                .toList();
        this.kafka = new Kafka(folder.resolve("kafka"), usual + 2);
        this.postgres = new Postgres(folder.resolve("postgres"), usual + 3);
        this.redis = new Redis(folder.resolve("redis"), usual + 4);
    }

    List<Server> servers(Collection<Part> parts) {
        return parts.stream().flatMap(part -> servers(part).stream()).toList();
    }

    List<Server> servers(Part part) {
        return switch (part) {
            case NODES -> List.copyOf(nodes);
            case POSTGRES -> List.of(postgres);
            case KAFKA -> List.of(kafka);
            case REDIS -> List.of(redis);
        };
    }
}
