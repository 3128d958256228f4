package dev.twinbook.app.cli.start;

import dev.twinbook.app.config.CityConfig;
import dev.twinbook.runtime.database.Connector;
import dev.twinbook.runtime.database.PostgresSettings;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.postgresql.util.PSQLException;

/** Tries each right that a node needs in one database, in transactions that are rolled back, and says what to grant. */
final class PostgresRights {
    /** The most that a node opens to its city's database: all its pools, the slot and a migration. */
    static final int CONNECTIONS_A_NODE = 100;

    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final String NO_PRIVILEGE = "42501";

    private static final String FOREIGN_OWNERS = """
            select string_agg(distinct relowner::regrole::text, ', ') from pg_class
            where not pg_has_role(relowner, 'usage') and relnamespace in (
              select relnamespace from pg_class
              where relname = 'flyway_schema_history' and relnamespace::regnamespace::text <> 'public')""";

    private static final String SLOTS_ARE_TAKEN = """
            select current_setting('max_replication_slots') from pg_database
            where datname = current_database() and current_setting('max_replication_slots')::int <= (
              select count(*) from pg_replication_slots where slot_name <> 'twinbook_' || pg_database.oid)""";

    private static final String CONNECTION_LIMIT = """
            select least(
              current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int,
              (select nullif(rolconnlimit, -1) from pg_roles where rolname = current_user),
              (select nullif(datconnlimit, -1) from pg_database where datname = current_database()))""";

    private static final String IDENTITY =
            "select current_database() || ' ' || extract(epoch from pg_postmaster_start_time())";

    private interface Check {
        void run(Connector.Opened opened) throws SQLException;
    }

    private final PostgresSettings postgres;
    private final ServerFaults faults;
    private final String role;
    private final String scratch =
            "twinbook_check_" + UUID.randomUUID().toString().replace("-", "");

    PostgresRights(PostgresSettings postgres, ServerFaults faults) {
        this.postgres = postgres;
        this.faults = faults;
        role = quoted(postgres.credentials().getProperty("user", ""));
    }

    void checkCity(CityConfig city) {
        logIn(postgres, opened -> {
            Connection connection = opened.connection();
            checkFunctions(connection);
            checkCreating(connection);
            value(connection, FOREIGN_OWNERS)
                    .ifPresent(owners -> lacks("change Twinbook's tables, which it does not own", grant(owners)));
            if (postgres.directUrl() != null) {
                checkSameDatabase(connection);
            }
            if (city.kafka() != null && (postgres.directUrl() != null || !opened.pooled())) {
                checkSlot(connection);
            }
            if (!opened.pooled()) {
                checkConnections(connection, city.nodes().size());
            }
        });
    }

    void checkWitness() {
        logIn(postgres, opened -> {
            checkFunctions(opened.connection());
            attempt(
                    opened.connection(),
                    "create a table",
                    grant("CREATE ON SCHEMA public"),
                    "create table " + scratch + " ()");
        });
    }

    private void logIn(PostgresSettings at, Check check) {
        try {
            Connector.Opened opened = new Connector(at, "check", TIMEOUT).open();
            try (Connection unused = opened.connection()) {
                check.run(opened);
            }
        } catch (SQLException e) {
            if (NO_PRIVILEGE.equals(e.getSQLState())) {
                lacks("connect (" + words(e) + ")", grant("CONNECT ON DATABASE " + quoted(at.databaseName())));
            } else {
                faults.unreachable.add("cannot reach " + at + ": " + e.getMessage());
            }
        }
    }

    /** They show that a database was promoted or restored. */
    private void checkFunctions(Connection connection) throws SQLException {
        for (String function : List.of("pg_control_system()", "pg_current_wal_lsn()", "pg_walfile_name(pg_lsn)")) {
            String call = function.replace("(pg_lsn)", "('0/1000000')");
            attempt(connection, "call " + function, grant("EXECUTE ON FUNCTION " + function), "select " + call);
        }
    }

    private void checkCreating(Connection connection) throws SQLException {
        String database =
                value(connection, "select quote_ident(current_database())").orElseThrow();
        attempt(
                connection,
                "create schemas, tables and a publication",
                grant("CREATE ON DATABASE " + database),
                "create schema %1$s; create table %1$s.t (id int primary key); create publication %1$s for table %1$s.t"
                        .formatted(scratch));
        attempt(
                connection,
                "create temporary tables",
                grant("TEMPORARY ON DATABASE " + database),
                "create temporary table " + scratch + " ()");
        attempt(connection, "write functions", grant("USAGE ON LANGUAGE plpgsql"), "do $$ begin end $$");
    }

    private void checkSameDatabase(Connection pooled) throws SQLException {
        Optional<String> behindPooler = value(pooled, IDENTITY);
        logIn(postgres.direct(), direct -> {
            if (!value(direct.connection(), IDENTITY).equals(behindPooler)) {
                faults.problems.add("postgres.direct_url, at "
                        + postgres.direct().address() + ", names another database than postgres.url does");
            }
            if (direct.pooled()) {
                faults.warnings.add(
                        "postgres.direct_url, at " + postgres.direct().address()
                                + ", is a pooler or a proxy; it must give each connection a session of its own");
            }
        });
    }

    /** A login for replication needs the same right as a slot, and leaves nothing behind. */
    private void checkSlot(Connection connection) throws SQLException {
        Connector replication = new Connector(postgres.direct(), "check", TIMEOUT)
                .with("replication", "database")
                .with("assumeMinServerVersion", "10")
                .with("preferQueryMode", "simple");
        try {
            replication.open().connection().close();
        } catch (SQLException e) {
            if (NO_PRIVILEGE.equals(e.getSQLState())) {
                boolean rds = value(connection, "select to_regrole('rds_replication')")
                        .isPresent();
                String onRds = grant("rds_replication");
                lacks(
                        "use a replication slot",
                        rds ? onRds : "ALTER ROLE " + role + " REPLICATION; or on Amazon RDS: " + onRds);
            } else {
                faults.problems.add(postgres.direct() + " refuses a connection for the replication slot (" + words(e)
                        + "); it must be the server itself and no pooler, with room in max_wal_senders");
            }
        }
        value(connection, SLOTS_ARE_TAKEN)
                .ifPresent(limit -> faults.problems.add(
                        postgres + " has no replication slot free; raise max_replication_slots above " + limit));
    }

    private void checkConnections(Connection connection, int nodes) throws SQLException {
        int limit = Integer.parseInt(value(connection, CONNECTION_LIMIT).orElseThrow());
        if (limit < nodes * CONNECTIONS_A_NODE) {
            faults.warnings.add(("%s allows the role %s %s connections, but its nodes may open %s when all are busy;"
                            + " raise max_connections or the CONNECTION LIMIT, or put PgBouncer in front")
                    .formatted(postgres, role, limit, nodes * CONNECTIONS_A_NODE));
        }
    }

    private void attempt(Connection connection, String what, String remedy, String sql) throws SQLException {
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            if (NO_PRIVILEGE.equals(e.getSQLState())) {
                lacks(what, remedy);
            } else {
                faults.problems.add(postgres + " does not let Twinbook " + what + ": " + words(e));
            }
        }
        connection.rollback();
        connection.setAutoCommit(true);
    }

    private void lacks(String what, String remedy) {
        faults.problems.add("in " + postgres + ", the role " + role + " may not " + what + "; run: " + remedy);
    }

    private String grant(String right) {
        return "GRANT " + right + " TO " + role;
    }

    private static Optional<String> value(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            return Optional.ofNullable(row.next() ? row.getString(1) : null);
        }
    }

    private static String words(SQLException e) {
        return String.valueOf(
                e instanceof PSQLException refusal && refusal.getServerErrorMessage() != null
                        ? refusal.getServerErrorMessage().getMessage()
                        : e.getMessage());
    }

    private static String quoted(String name) {
        return name.matches("[a-z_][a-z0-9_]*") ? name : '"' + name.replace("\"", "\"\"") + '"';
    }
}
