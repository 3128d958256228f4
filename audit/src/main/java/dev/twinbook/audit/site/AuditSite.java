package dev.twinbook.audit.site;

import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.writer.LocalWriters;
import dev.twinbook.projections.cut.CityBooks;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.TempFolder;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What one node can reach of its city's copies, and of the other cities' logs.
 *
 * @param database a pool of its own, for long statements
 * @param redis null in a city without one
 * @param kafka null in a city without one
 * @param eventSchemaId the registry's id of the current schema of events; it may block or throw
 * @param folder for the audit's own replays, on the same file system as the writers' state
 */
public record AuditSite(
        String city,
        String node,
        Database database,
        PostgresLog log,
        Map<String, Database> otherCities,
        SetDirectory sets,
        LocalWriters writers,
        @Nullable RedisSettings redis,
        @Nullable KafkaSettings kafka,
        IntSupplier eventSchemaId,
        Path folder) {
    /** As findings name this node's own state. */
    public String writerStateName() {
        return "writer state on " + node;
    }

    public CityBooks books() {
        return new CityBooks(database, log, sets);
    }

    /** @throws IllegalArgumentException in a city without one */
    public RedisSettings requireRedis() {
        return present(redis, "redis");
    }

    /** @throws IllegalArgumentException in a city without one */
    public KafkaSettings requireKafka() {
        return present(kafka, "kafka");
    }

    private <T> T present(@Nullable T server, String key) {
        if (server == null) {
            throw new IllegalArgumentException(
                    "this needs " + key + ", which the configuration of the city " + city + " leaves out");
        }
        return server;
    }

    public TempFolder scratch() {
        return new TempFolder(scratchFolder());
    }

    public Path scratchFolder() {
        return folder.resolve("scratch");
    }
}
