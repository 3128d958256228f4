package dev.twinbook.audit.job;

import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.Database;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.writer.LocalWriters;
import dev.twinbook.replication.kafka.KafkaSettings;
import dev.twinbook.replication.projection.LogMarks;
import dev.twinbook.replication.redis.RedisSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/**
 * What one node can reach of its city's copies, and of the other cities' logs.
 *
 * @param database a pool of its own, for long statements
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
        RedisSettings redis,
        KafkaSettings kafka,
        IntSupplier eventSchemaId,
        Path folder) {
    /** Without the control Set, which is neither relayed nor cached. */
    public List<String> bookSets() {
        return sets.all().stream().map(SetSpec::name).toList();
    }

    public List<String> allSets() {
        return Stream.concat(bookSets().stream(), Stream.of(Names.CONTROL_SET)).toList();
    }

    public LogMarks marks() {
        return new LogMarks(database);
    }

    public long headSeq(String set) {
        return log.head(set).position().seq();
    }

    public Scratch scratch() {
        return new Scratch(scratchFolder());
    }

    public Path scratchFolder() {
        return folder.resolve("scratch");
    }
}
