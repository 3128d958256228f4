package dev.twinbook.projections.relay;

import static java.util.Objects.requireNonNull;

import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import io.debezium.connector.postgresql.PostgresConnector;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.UUID;
import java.util.stream.IntStream;
import org.postgresql.Driver;

/** Debezium's settings. */
final class TailSettings {
    private static final String TIMEOUT_MILLIS = "2000";

    private TailSettings() {}

    static Properties of(PostgresSettings postgres, String slot) {
        Properties properties = new Properties();
        // Debezium registers MBeans under this name, and waits while an earlier run still has them.
        String name = "twinbook-" + UUID.randomUUID();
        properties.put("name", name);
        properties.put("topic.prefix", name);
        properties.put("connector.class", PostgresConnector.class.getName());
        connection(postgres, properties);

        properties.put("plugin.name", "pgoutput");
        properties.put("slot.name", slot);
        properties.put("publication.name", "twinbook_log");
        properties.put("publication.autocreate.mode", "disabled");
        properties.put("table.include.list", "ledger\\.log,books\\.relay_heartbeat");
        properties.put("snapshot.mode", "no_data");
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
        // With any more, Debezium holds a record back until the interval ends.
        properties.put("max.batch.size", "1");
        // A short queue passes the relay's pauses on to PostgreSQL's decoding.
        properties.put("max.queue.size", "512");
        properties.put("max.queue.size.in.bytes", Integer.toString(8 << 20));
        properties.put("record.processing.threads", "1");
        return properties;
    }

    private static void connection(PostgresSettings postgres, Properties properties) {
        Properties parsed = requireNonNull(Driver.parseURL(postgres.jdbcUrl(), postgres.credentials()));
        String[] hosts = String.valueOf(parsed.remove("PGHOST")).split(",", -1);
        String[] ports = String.valueOf(parsed.remove("PGPORT")).split(",", -1);
        // Debezium takes one host, and the URL may list a primary and its standbys.
        int primary = IntStream.range(0, hosts.length - 1)
                .filter(i -> isPrimary(postgres, hosts[i] + ":" + ports[i]))
                .findFirst()
                .orElse(hosts.length - 1);
        properties.put("database.hostname", hosts[primary]);
        properties.put("database.port", ports[primary]);
        properties.put("database.dbname", parsed.remove("PGDBNAME"));
        properties.put("database.targetServerType", "primary");
        properties.put("database.connectTimeout", "2");
        parsed.stringPropertyNames().forEach(key -> properties.put("database." + key, parsed.getProperty(key)));
        // PostgreSQL holds a whole write of the read tables before it filters it out, on disk if it has no room.
        properties.put(
                "database.options",
                (parsed.getProperty("options", "") + " -c logical_decoding_work_mem=256MB").strip());
    }

    /** The product's connections accept only a primary. */
    private static boolean isPrimary(PostgresSettings postgres, String address) {
        String url = postgres.jdbcUrl().replace("//" + postgres.address(), "//" + address);
        try {
            DriverManager.getConnection(url, Database.properties(postgres, "relay", Duration.ofSeconds(2)))
                    .close();
            return true;
        } catch (SQLException standbyOrDown) {
            return false;
        }
    }
}
