package dev.twinbook.projections.relay;

import static java.util.Objects.requireNonNull;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Connector;
import dev.twinbook.runtime.database.PostgresSettings;
import io.debezium.connector.postgresql.PostgresConnector;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import org.postgresql.Driver;

/** Debezium's settings. */
final class TailSettings {
    /** The most batches that Debezium passes on together. */
    static final int MAX_DELIVERY = 256;

    private static final String TIMEOUT_MILLIS = "2000";
    private static final Duration LOGIN_TIMEOUT = Duration.ofSeconds(2);

    private TailSettings() {}

    /** @param name new for each run: Debezium registers MBeans under it, and waits while an earlier run still has them */
    static Properties of(PostgresSettings postgres, String slot, String name) {
        Properties properties = new Properties();
        properties.put("name", name);
        properties.put("topic.prefix", name);
        properties.put("connector.class", PostgresConnector.class.getName());
        connection(postgres.direct(), properties);

        properties.put("plugin.name", "pgoutput");
        properties.put("slot.name", slot);
        properties.put("publication.name", "twinbook_log");
        properties.put("publication.autocreate.mode", "disabled");
        properties.put("table.include.list", "ledger\\.log,books\\.relay_heartbeat");
        properties.put("snapshot.mode", "no_data");
        properties.put("post.processors", "heartbeat");
        properties.put("post.processors.heartbeat.type", HeartbeatProcessor.class.getName());
        properties.put("post.processors.heartbeat.run", name);
        properties.put("extended.headers.enabled", "false");
        properties.put("offset.storage", "org.apache.kafka.connect.storage.MemoryOffsetBackingStore");
        properties.put("offset.flush.interval.ms", "1000");

        // The relay starts it anew after any failure, on a new slot.
        properties.put("errors.max.retries", "0");
        properties.put("slot.max.retries", "0");
        properties.put("task.management.timeout.ms", "30000");
        properties.put("executor.shutdown.timeout.ms", TIMEOUT_MILLIS);

        // A new batch may wait this long. Debezium spins for 1 ms of each idle interval, so a shorter one costs CPU.
        properties.put("poll.interval.ms", "20");
        // Debezium passes on an interval's batches together. Each later stage pays more for a delivery than for its
        // size.
        properties.put("max.batch.size", Integer.toString(MAX_DELIVERY));
        // A short queue passes the relay's pauses on to PostgreSQL's decoding.
        properties.put("max.queue.size", "512");
        properties.put("max.queue.size.in.bytes", Integer.toString(8 << 20));
        properties.put("record.processing.threads", "1");
        return properties;
    }

    private static void connection(PostgresSettings postgres, Properties properties) {
        // Debezium takes one host, and the URL may list a primary and its standbys.
        String url = postgres.jdbcUrl().replace("//" + postgres.address(), "//" + primaryOf(postgres));
        Properties parsed = requireNonNull(Driver.parseURL(url, postgres.credentials()));
        properties.put("database.hostname", parsed.remove("PGHOST"));
        properties.put("database.port", parsed.remove("PGPORT"));
        properties.put("database.dbname", parsed.remove("PGDBNAME"));
        properties.put("database.targetServerType", "primary");
        properties.put("database.connectTimeout", "2");
        parsed.stringPropertyNames().forEach(key -> properties.put("database." + key, parsed.getProperty(key)));
        // PostgreSQL holds a whole write of the read tables before it filters it out, on disk if it has no room.
        properties.put(
                "database.options",
                (parsed.getProperty("options", "") + " -c logical_decoding_work_mem=256MB").strip());
    }

    private static String primaryOf(PostgresSettings postgres) {
        try {
            Connector.Opened opened = new Connector(postgres, "relay", LOGIN_TIMEOUT).open();
            opened.connection().close();
            return opened.host();
        } catch (SQLException e) {
            throw new UnavailableException("cannot reach " + postgres + ": " + e.getMessage(), e);
        }
    }
}
