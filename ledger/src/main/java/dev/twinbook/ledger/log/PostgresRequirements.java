package dev.twinbook.ledger.log;

import dev.twinbook.runtime.database.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The settings that a PostgreSQL server must have. Each problem is a sentence that says what to set. */
public final class PostgresRequirements {
    private static final Pattern STANDBY_NAME = Pattern.compile("\"(?:[^\"]|\"\")*\"|[^\\s,()\"]+");

    /** The application_name of the relay's replication connection, which Debezium chooses. */
    public static final String RELAY_NAME = "Debezium Streaming";

    private PostgresRequirements() {}

    /** For any database, the witness too. */
    public static List<String> durabilityProblems(Database database) {
        return database.query(
                "select name from pg_settings where name in ('fsync', 'synchronous_commit') and setting = 'off'",
                row -> "%1$s has %2$s = off, so a crash could lose acknowledged payments; set %2$s = on"
                        .formatted(database, row.getString(1)));
    }

    /**
     * For a city's database. It only reads, so it answers even where commits hang.
     *
     * @param relayed whether the city has Kafka, and so a replication slot
     */
    public static List<String> problems(Database database, boolean relayed) {
        List<String> problems = new ArrayList<>(durabilityProblems(database));
        String encoding = setting(database, "server_encoding");
        if (!encoding.equals("UTF8")) {
            problems.add(database + " has the encoding " + encoding + ", which cannot hold all text;"
                    + " use a database made with: createdb --encoding UTF8 --template template0");
        }
        if (relayed) {
            problems.addAll(slotProblems(database));
        }
        return problems;
    }

    private static List<String> slotProblems(Database database) {
        List<String> problems = new ArrayList<>();
        String walLevel = setting(database, "wal_level");
        if (!walLevel.equals("logical")) {
            problems.add(database + " has wal_level = " + walLevel
                    + ", so no event would reach Kafka; set wal_level = logical");
        }
        if (setting(database, "max_slot_wal_keep_size").equals("-1")) {
            problems.add(database + " has no cap on a slot's WAL, so a stopped relay could fill its disk;"
                    + " set max_slot_wal_keep_size, such as to 4GB");
        }
        standbyNamesProblem(database).ifPresent(problems::add);
        return problems;
    }

    public static Optional<String> standbyNamesProblem(Database database) {
        return Optional.of(setting(database, "synchronous_standby_names"))
                .filter(PostgresRequirements::matchesRelay)
                .map(names -> database + " has synchronous_standby_names = '" + names
                        + "', which takes the relay for a standby,"
                        + " so payments would hang; set it to the names of the real standbys, or to ''");
    }

    /** PostgreSQL ignores case in these names, and takes a quoted star as a star. */
    static boolean matchesRelay(String standbyNames) {
        return STANDBY_NAME
                .matcher(standbyNames.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .anyMatch(List.of("*", "\"*\"", '"' + RELAY_NAME.toLowerCase(Locale.ROOT) + '"')::contains);
    }

    private static String setting(Database database, String name) {
        return database.queryOne("select current_setting(?)", row -> row.getString(1), name)
                .orElseThrow();
    }
}
