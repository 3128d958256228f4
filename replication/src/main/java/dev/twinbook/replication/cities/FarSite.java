package dev.twinbook.replication.cities;

import dev.twinbook.ledger.log.Database;
import dev.twinbook.ledger.log.PostgresSettings;
import dev.twinbook.replication.cities.postgres.KeptConnection;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Another city's database or the witness: a watch on it, and connections that are cut once it falls silent. */
final class FarSite<T> implements AutoCloseable {
    /** A connection, and the calls that use it. */
    record Link(KeptConnection connection, Database database) {}

    private static final Duration LONGEST_CALL = Duration.ofSeconds(30);

    final Watch<T> watch;

    private final PostgresSettings settings;
    private final Map<String, Link> links = new ConcurrentHashMap<>();

    FarSite(String name, PostgresSettings settings, Duration pause, Function<Database, T> question) {
        this.settings = settings;
        Database watched = watched();
        watch = new Watch<>(name, pause, () -> question.apply(watched));
    }

    /** The connection that the watch keeps warm. */
    Database watched() {
        return link("watch").database();
    }

    /** One for each purpose, so that none waits for another. It connects when first used. */
    Link link(String purpose) {
        return links.computeIfAbsent(purpose, unused -> {
            KeptConnection connection = new KeptConnection(settings, purpose);
            return new Link(connection, new Database(settings, connection));
        });
    }

    /** A slow call is left alone while the site still answers the watch. */
    void cutStuckCalls() {
        Duration limit = watch.contact().isHeard() ? LONGEST_CALL : Watch.SILENT_AFTER;
        links.values().forEach(link -> link.connection().cutIfBusyFor(limit));
    }

    @Override
    public void close() {
        watch.close();
        links.values().forEach(link -> link.connection().close());
    }
}
