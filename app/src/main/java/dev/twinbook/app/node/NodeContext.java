package dev.twinbook.app.node;

import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.KafkaConfig;
import dev.twinbook.app.config.NodeConfig;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.replication.cities.Topology;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.runtime.watchdog.Loop;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One node's place in its deployment, with what all its features share. */
record NodeContext(Deployment deployment, String city, NodeConfig self, MeterRegistry meters, NodeParts parts) {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

    Topology topology() {
        return deployment.topology(city, self.name());
    }

    PostgresSettings postgres() {
        return deployment.city(city).postgres().settings();
    }

    /** Null in a city without Kafka. */
    @Nullable
    KafkaSettings kafka() {
        KafkaConfig kafka = deployment.city(city).kafka();
        return kafka == null ? null : kafka.settings();
    }

    /** Null in a city without Redis. */
    @Nullable
    RedisSettings redis() {
        return deployment.redis(city);
    }

    /** A pool of its own on this city's PostgreSQL, closed with the node. */
    Database database(String purpose, int connections) {
        return database(purpose, connections, DEFAULT_TIMEOUT);
    }

    Database database(String purpose, int connections, Duration timeout) {
        return parts.own(new Database(postgres(), purpose, connections, timeout));
    }

    /** A pool for work that searches the read tables. */
    Database queryDatabase(String purpose, int connections) {
        return queryDatabase(purpose, connections, DEFAULT_TIMEOUT);
    }

    Database queryDatabase(String purpose, int connections, Duration timeout) {
        return parts.own(Database.forQueries(postgres(), purpose, connections, timeout));
    }

    /** By name, a pool on each other city's PostgreSQL. */
    Map<String, Database> otherCities(String purpose, int connections, Duration timeout) {
        Map<String, Database> databases = new LinkedHashMap<>();
        topology()
                .others()
                .forEach((name, postgres) -> databases.put(
                        name, parts.own(new Database(postgres, purpose + " in " + name, connections, timeout))));
        return databases;
    }

    /** Runs a job again and again, until the node stops. */
    void repeat(String name, Duration pause, Runnable job) {
        Loop loop = new Loop(name, pause, job);
        parts.<AutoCloseable>own(loop::stop);
        loop.start();
    }

    Caller system() {
        return Caller.system(city);
    }
}
