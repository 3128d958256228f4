package dev.twinbook.bench;

import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.redis.CacheServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.Node;

/** By how many bytes each store grows for an account, a transfer, an order and a hold. */
final class StorageBench implements Bench.Scenario {
    private record Sizes(long log, long tables, long kafka, long redis, long state) {}

    private static final String CITY = "local";
    private static final String SCHEMA_BYTES =
            "select sum(pg_total_relation_size(oid)) from pg_class where relkind = 'r' and relnamespace = ?::regnamespace";

    private final Shop shop = new Shop("", "");
    private long accounts;

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        long things = run.stored / 100;
        try (BenchSandbox product = run.up()) {
            shop.open(product.load(CITY));
            Sizes sizes = sizes(product);
            for (Thing thing : List.of(
                    new Thing("an account", 1, json -> json.append(Shop.opening("m" + accounts++, false))),
                    new Thing("a transfer", 1, shop::transfer),
                    new Thing("an order: create, pay, confirm", 3, new CommandMixBench()::orderLife),
                    new Thing("a hold: hold, capture", 2, new CommandMixBench()::holdLife))) {
                product.load(CITY).exactly(things * thing.commands(), 1, 996, thing.workload());
                Sizes before = sizes;
                sizes = sizes(product);
                print(run, thing, things, before, sizes);
            }
        }
    }

    private record Thing(String name, int commands, Workload workload) {}

    private static void print(BenchRun run, Thing thing, long count, Sizes before, Sizes after) {
        long log = (after.log() - before.log()) / count;
        run.print(
                "bytes for " + thing.name(),
                "PostgreSQL %,5d (log %,d)   Kafka %,5d   Redis %,4d   RocksDB %,4d",
                log + (after.tables() - before.tables()) / count,
                log,
                (after.kafka() - before.kafka()) / count,
                (after.redis() - before.redis()) / count,
                (after.state() - before.state()) / count);
        if (thing.commands() == 3) {
            run.print(
                    "Redis for a million finished orders",
                    "%,9.1f MB",
                    (double) (after.redis() - before.redis()) / count);
        }
    }

    /** A node that stops cleanly writes all of its state to disk, and frees its buffers in Redis. */
    private Sizes sizes(BenchSandbox product) throws IOException, InterruptedException {
        product.load(CITY).exactly(1, 1, 1, shop::transfer);
        product.awaitProjections(CITY, shop.payee);
        product.twinbook("sandbox", "stop", CITY, "nodes");
        Sizes sizes;
        try (Connection sql = product.sql(CITY);
                CacheServer redis = new CacheServer(product.redis(CITY))) {
            sizes = new Sizes(
                    BenchSandbox.number(sql, SCHEMA_BYTES, "ledger"),
                    BenchSandbox.number(sql, SCHEMA_BYTES, "books"),
                    topicBytes(product),
                    redis.memory().usedBytes(),
                    stateBytes(product));
        } catch (SQLException e) {
            throw new IOException(e);
        }
        product.twinbook("sandbox", "start", CITY, "nodes");
        return sizes;
    }

    private static long topicBytes(BenchSandbox product) {
        try (Topics topics = new Topics(product.kafka(CITY))) {
            List<Integer> brokers = topics.brokers().stream().map(Node::id).toList();
            return topics.call(admin -> admin.describeLogDirs(brokers).allDescriptions()).values().stream()
                    .flatMap(folders -> folders.values().stream())
                    .flatMap(folder -> folder.replicaInfos().entrySet().stream())
                    .filter(replica -> replica.getKey().topic().equals(Topics.EVENTS))
                    .mapToLong(replica -> replica.getValue().size())
                    .sum();
        }
    }

    private static long stateBytes(BenchSandbox product) throws IOException {
        try (Stream<Path> files = Files.walk(product.folder)) {
            return files.filter(file -> file.toString().endsWith(".sst"))
                    .map(Path::toFile)
                    .mapToLong(File::length)
                    .sum();
        }
    }
}
