package dev.twinbook.app.local;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.config.StoredConfig;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.runtime.job.TempFolder;
import dev.twinbook.sandbox.DatabaseAddress;
import dev.twinbook.sandbox.Kafka;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.Postgres;
import dev.twinbook.sandbox.Redis;
import dev.twinbook.sandbox.Server;
import dev.twinbook.sandbox.ServerFolder;
import dev.twinbook.schemas.EnumNames;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One city's processes. */
final class LocalCity {
    private static final int FIRST_DEFAULT_PORT = 7400;
    private static final int PORTS_A_CITY = 10;
    private static final String NODE_COUNT = "nodes";

    /** A node migrates any others as it starts. */
    private static final List<String> SCHEMAS = List.of("ledger", "books", "audit", "health", "risk");

    final String name;
    final List<LocalNode> nodes = new CopyOnWriteArrayList<>();
    final Postgres postgres;
    private final @Nullable Kafka kafka;
    private final @Nullable Redis redis;
    private final SandboxKind kind;

    private final ServerFolder folder;
    private final Path config;
    private final int firstPort;
    private @Nullable DatabaseAddress emptyBooks;

    /** @param exactly whether nodes that were added to this city in an earlier run are left out */
    LocalCity(
            ServerFolder folder,
            String name,
            int index,
            int nodeCount,
            boolean exactly,
            Path config,
            SandboxKind kind) {
        this.kind = kind;
        this.folder = folder;
        this.config = config;
        this.name = name;
        this.firstPort = FIRST_DEFAULT_PORT + index * PORTS_A_CITY;
        int wanted = exactly
                ? nodeCount
                : folder.read(NODE_COUNT).map(Integer::valueOf).orElse(nodeCount);
        while (nodes.size() < wanted) {
            addNode();
        }
        boolean light = kind == SandboxKind.LIGHT;
        this.kafka = light ? null : new Kafka(folder.resolve("kafka"), firstPort + 2);
        this.postgres = light
                ? Postgres.small(folder.resolve("postgres"), firstPort + 3)
                : new Postgres(folder.resolve("postgres"), firstPort + 3);
        this.redis = light ? null : new Redis(folder.resolve("redis"), firstPort + 4);
    }

    /** A database with the tables and nothing in them. Copying it is quicker than migrating at each reset. */
    synchronized DatabaseAddress emptyBooks() {
        if (emptyBooks == null) {
            DatabaseAddress template = postgres.newTemplate();
            try (Database database =
                    Database.connect(new PostgresSettings(template.uri()), "sandbox", StoredConfig.READ_TIMEOUT)) {
                SCHEMAS.forEach(database::migrate);
            }
            emptyBooks = template;
        }
        return emptyBooks;
    }

    /** Removes the books and every copy of them. Its PostgreSQL must be running, and nothing else. */
    void erase() {
        postgres.recreateFrom(emptyBooks());
        nodes.forEach(node -> TempFolder.remove(node.state));
        // A topic from a run as a full sandbox would be ahead of the new log.
        folder.delete("kafka");
    }

    /** Its PostgreSQL must be running. */
    StoredConfig storedConfig() {
        PostgresSettings settings = new PostgresSettings(postgres.database().uri());
        try (Database database = Database.connect(settings, "sandbox", StoredConfig.READ_TIMEOUT)) {
            return StoredConfig.read(database);
        }
    }

    /** It is not started. */
    LocalNode addNode() {
        if (nodes.size() == SandboxLayout.MAX_NODES) {
            throw Failure.usage("a sandbox city has at most " + SandboxLayout.MAX_NODES + " nodes");
        }
        LocalNode node =
                new LocalNode(folder, name, nodes.size() + 1, nodes.isEmpty() ? firstPort : Ports.ANY, config, kind);
        nodes.add(node);
        folder.write(NODE_COUNT, Integer.toString(nodes.size()));
        return node;
    }

    /** A part, one node by its name, or with null the whole city. */
    List<Server> serversNamed(@Nullable String partOrNode) {
        Map<String, List<Server>> named = new LinkedHashMap<>();
        for (SandboxPart part : parts()) {
            named.put(EnumNames.of(part), servers(part));
        }
        if (partOrNode == null) {
            return named.values().stream().flatMap(List::stream).toList();
        }
        nodes.forEach(node -> named.put(node.name, List.of(node)));
        List<Server> found = named.get(partOrNode.toLowerCase(Locale.ROOT));
        if (found == null) {
            throw Failure.usage(name + " has no part named '" + partOrNode + "'; its parts are " + named.keySet());
        }
        return found;
    }

    List<SandboxPart> parts() {
        return Stream.of(SandboxPart.values())
                .filter(part -> !servers(part).isEmpty())
                .toList();
    }

    List<Server> servers(SandboxPart part) {
        return switch (part) {
            case NODES -> List.copyOf(nodes);
            case POSTGRES -> List.of(postgres);
            case KAFKA -> kafka == null ? List.of() : List.of(kafka);
            case REDIS -> redis == null ? List.of() : List.of(redis);
        };
    }

    /** The configuration and {@code sandbox.json} have the same keys for these two. */
    void describeKafkaAndRedis(ObjectNode out) {
        if (kafka == null || redis == null) {
            return;
        }
        out.putObject("kafka")
                .put("bootstrap", kafka.bootstrap())
                .put("username", kafka.username())
                .put("password", kafka.password());
        ObjectNode described = out.putObject("redis");
        redis.sentinels().forEach(described.putArray("sentinels")::add);
        described.put("master", redis.masterName()).put("password", redis.password());
    }
}
