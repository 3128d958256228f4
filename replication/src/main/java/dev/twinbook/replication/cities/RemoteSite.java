package dev.twinbook.replication.cities;

import dev.twinbook.replication.postgres.PersistentConnection;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Another city's database or the witness: its poller, and connections that are cut once it falls silent. */
final class RemoteSite<T> implements AutoCloseable {
    /** A connection, and the calls that use it. */
    record Link(PersistentConnection connection, Database database) {}

    private static final Duration MAX_CALL = Duration.ofSeconds(30);

    final SitePoller<T> poller;

    private final PostgresSettings settings;
    private final Map<String, Link> links = new ConcurrentHashMap<>();

    RemoteSite(String name, PostgresSettings settings, Duration pause, Function<Database, T> question) {
        this.settings = settings;
        Database pollingDatabase = pollingDatabase();
        poller = new SitePoller<>(name, pause, () -> question.apply(pollingDatabase));
    }

    /** The connection that the poller keeps open. */
    Database pollingDatabase() {
        return link("poll").database();
    }

    /** A connection for each purpose, so that none waits for another. It connects when first used. */
    Link link(String purpose) {
        return links.computeIfAbsent(purpose, unused -> {
            PersistentConnection connection = new PersistentConnection(settings, purpose);
            return new Link(connection, new Database(settings, connection));
        });
    }

    /** A slow call is left alone while the site still answers the poller. */
    void cutStuckCalls() {
        Duration limit = poller.contact().isHeard() ? MAX_CALL : SitePoller.SILENT_AFTER;
        links.values().forEach(link -> link.connection().cutIfBusyFor(limit));
    }

    @Override
    public void close() {
        poller.close();
        links.values().forEach(link -> link.connection().close());
    }
}
