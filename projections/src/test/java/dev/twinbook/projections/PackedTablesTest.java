package dev.twinbook.projections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.projections.sql.ReadTables;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.sandbox.DatabaseAddress;
import dev.twinbook.sandbox.TestServers;
import java.io.IOException;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

/** The tables of 0.1.0 become views, for an owner who is no superuser. */
@Tag("slow")
class PackedTablesTest {
    private static final String OLD_ROW = "1\t2025-01-01\t5\t5\t2\told@s\ts\tUSD\ttransferred\tone\n";

    private static DatabaseAddress owners;
    private static Database database;
    private static String analyst;

    @BeforeAll
    static void upgrade() throws SQLException, IOException {
        DatabaseAddress fresh = TestServers.freshDatabase();
        String owner = "owner_" + fresh.name();
        analyst = "analyst_" + fresh.name();
        owners = new DatabaseAddress(fresh.host(), fresh.port(), fresh.name(), owner, "secret");
        try (Connection admin = fresh.connect()) {
            Database.execute(admin, """
                    create role %1$s login password 'secret'; create role %2$s; alter database %3$s owner to %1$s;
                    create schema reports authorization %2$s; grant all on schema reports to %1$s""".formatted(owner, analyst, fresh.name()));
            database = new Database(new PostgresSettings(owners.uri()), "test", 2, Duration.ofSeconds(60));
            new PostgresLog(database).install();
            Flyway.configure()
                    .dataSource(owners.dataSource())
                    .schemas("books")
                    .locations("classpath:db/books")
                    .target("2")
                    .load()
                    .migrate();
            copyAsTheOldNodeDoes(OLD_ROW);
            database.update("""
                    grant select on books.entries to %1$s; grant select (seq) on books.order_events to %1$s;
                    create view reports.credits with (security_barrier) as select * from books.entries where amount > 0""".formatted(analyst));
            Database.execute(admin, """
                    create view reports.theirs as select seq from books.order_events;
                    alter view reports.theirs owner to %s""".formatted(analyst));
            assertThatThrownBy(() -> ReadTables.install(database))
                    .hasMessageContaining("cannot be carried over: view reports.theirs.");
            Database.execute(admin, "grant %s to %s".formatted(analyst, owner));
        }
        ReadTables.install(database);
        database.call(connection -> connection.createStatement().execute("""
                select books.add_partition('books.packed_events', 'books.packed_events_1', '2026-01-01', '2026-02-01');
                select books.add_partition('books.packed_events', 'books.packed_events_2', '2026-02-01', '2026-03-01');
                insert into books.packed_events (seq, time, set_name, type, command, currency, order_name, state, version,
                  a_account, a_amount, a_balance, a_version, b_account, b_amount, b_balance, b_version)
                select n, timestamptz '2026-01-20' + n / 20 * interval '30 minutes', 's', 'order_paid', n, 'USD', n / 3 || '@s', 'paid', 2,
                  'u' || n % 500 || '@s', -1, -n, n, 'shop@s', 1, n, n
                from generate_series(2, 20001) n;
                analyze books.packed_events"""));
    }

    @AfterAll
    static void close() {
        database.close();
    }

    private static void copyAsTheOldNodeDoes(String row) throws SQLException, IOException {
        try (Connection connection = owners.connect()) {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn(
                            "copy books.entries (seq, time, amount, balance, version, account, set_name, currency, type, command) from stdin",
                            new StringReader(row));
        }
    }

    private static List<String> column(String query) {
        return database.query(query, row -> row.getString(1));
    }

    @Test
    void grantsAndViewsFollowTheNames() {
        assertThat(column("select count(*) from reports.credits where account in ('shop@s', 'old@s')"))
                .containsExactly("20001");
        assertThat(column("select count(*) from reports.theirs")).containsExactly("20000");
        assertThat(column("select reloptions from pg_class where relname = 'credits'"))
                .containsExactly("{security_barrier=true}");
        assertThat(column("""
                select unnest(array[has_table_privilege('%1$s', 'books.entries', 'select'),
                  has_column_privilege('%1$s', 'books.order_events', 'seq', 'select'),
                  has_column_privilege('%1$s', 'books.order_events', 'payer', 'select'),
                  has_table_privilege('%1$s', 'books.other_events', 'select')])::text""".formatted(analyst))).containsExactly("true", "true", "false", "false");
    }

    @Test
    void aNodeOfTheFirstReleaseStillWritesAndClears() throws SQLException, IOException {
        copyAsTheOldNodeDoes(OLD_ROW.replace("old@s\ts", "new@t\tt").repeat(2));
        assertThat(column("select balance from books.entries where account = 'new@t'"))
                .containsExactly("5", "5");
        assertThat(database.update("delete from books.entries where set_name = 't'"))
                .isEqualTo(2);
        assertThat(column("select balance from books.entries where account = 'new@t'"))
                .isEmpty();
    }

    @Test
    void theDocumentedQueriesReadOnlyThePagesOfTheirRows() {
        for (String query : List.of(
                "select * from books.entries where account = 'shop@s' order by time desc, version desc limit 10",
                "select * from books.entries where account = 'shop@s' order by time, version limit 10",
                "select * from books.entries where account = 'shop@s' and time >= '2026-02-02' and time < '2026-02-03' order by time, version",
                "select * from books.entries where account = 'u7@s' order by seq",
                "select min(time), max(time) from books.entries where account = 'shop@s'",
                "select * from books.entries where effective_on <= '2026-01-01'",
                "select * from books.order_events where order_name = '77@s' order by seq",
                "select * from books.other_events")) {
            String plan = String.join("\n", column("explain (analyze, buffers, timing off) " + query));
            int pages = Integer.parseInt(plan.replaceFirst("(?s).*?Buffers: shared hit=(\\d+).*", "$1"));
            assertThat(plan).as(query).doesNotContain("Seq Scan on packed_events");
            assertThat(pages).as(query + "\n" + plan).isLessThan(100);
        }
    }
}
