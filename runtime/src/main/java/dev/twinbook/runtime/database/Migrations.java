package dev.twinbook.runtime.database;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.flywaydb.database.postgresql.PostgreSQLConfigurationExtension;

/**
 * Runs the Flyway migrations under {@code db/SCHEMA} on the class path. A migration that builds an index on an existing
 * table writes {@code ${concurrently}} for that keyword.
 */
final class Migrations {
    private Migrations() {}

    static void run(PostgresSettings settings, String schema) throws SQLException {
        Connector connector = new Connector(settings.direct(), "migration", Duration.ZERO);
        if (settings.directUrl() != null || !Database.isPooled(settings)) {
            migrate(() -> connector.open().connection(), schema, "concurrently");
            return;
        }
        // Flyway keeps a lock and a search path in its session, and a pooler keeps a session for only one transaction.
        try (Connection connection = connector.open().connection();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            // Flyway gives up its own lock before this transaction commits.
            statement.execute("select pg_advisory_xact_lock(hashtext('twinbook migration'))");
            migrate(() -> withinItsTransaction(connection), schema, "");
            statement.execute("reset search_path; reset role");
            connection.commit();
        }
    }

    private static void migrate(Opener.Login login, String schema, String concurrently) {
        FluentConfiguration flyway = Flyway.configure();
        // An index that is built concurrently would wait for ever for a transaction that holds Flyway's lock.
        flyway.getConfigurationExtension(PostgreSQLConfigurationExtension.class).setTransactionalLock(false);
        flyway.dataSource(new Opener(login))
                .schemas(schema)
                .locations("classpath:db/" + schema)
                .placeholders(Map.of("concurrently", concurrently))
                .load()
                .migrate();
    }

    /** The same connection, but its user cannot end the transaction. */
    private static Connection withinItsTransaction(Connection connection) {
        return (Connection) Proxy.newProxyInstance(
                Migrations.class.getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    try {
                        return switch (method.getName()) {
                            case "setAutoCommit", "commit", "rollback", "close" -> null;
                            default -> method.invoke(connection, arguments);
                        };
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                });
    }
}
