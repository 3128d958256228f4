package dev.twinbook.audit.findings;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.json.Json;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a city's findings in its PostgreSQL, and counts them in the metrics. */
public final class FindingsTable {
    /** A finding as it is stored. */
    public record Stored(
            long id,
            Instant firstSeen,
            Instant lastSeen,
            @JsonUnwrapped Finding finding) {}

    private static final Logger LOG = LoggerFactory.getLogger(FindingsTable.class);
    private static final String FOUND = "twinbook.audit.findings";
    private static final String REPAIRED = "twinbook.audit.mended";

    /** For each store, so that a flood from Redis pushes out nothing that was found in a log. */
    private static final int MAX_KEPT = 10_000;

    private static final String GIVEN = """
            (select distinct on (copy, set, kind, subject) * from json_to_recordset(?::json) as given(
              store text, copy text, set text, kind text, subject text, before text, after text, mended boolean)) given""";

    private static final String ADD = """
            insert into audit.findings (store, copy, set_name, kind, subject, before, after)
            select store, copy, set, kind, subject, before, after from %s
            on conflict (copy, set_name, kind, md5(subject)) where not mended
            do update set last_seen = now(), before = excluded.before, after = excluded.after""".formatted(GIVEN);

    private static final String UPDATE_OPEN = """
            update audit.findings stored set %s from %s
            where not stored.mended and (stored.copy, stored.set_name, md5(stored.subject))
              = (given.copy, given.set, md5(given.subject))""";
    private static final String MARK = UPDATE_OPEN.formatted("mended = true", GIVEN);
    private static final String SEE_AGAIN = UPDATE_OPEN.formatted("last_seen = now()", GIVEN);

    private static final String TRIM = """
            delete from audit.findings where store = ?
              and id <= (select id from audit.findings where store = ? order by id desc offset ? limit 1)""";

    private final Database database;
    private final MeterRegistry metrics;

    public FindingsTable(Database database, MeterRegistry metrics) {
        this.database = database;
        this.metrics = metrics;
        database.migrate("audit");
        // A counter that starts with its first count shows no increase, so no alert would fire.
        for (Finding.Store store : Finding.Store.values()) {
            counter(FOUND, store).increment(0);
            counter(REPAIRED, store).increment(0);
        }
    }

    /** Called before a repair, so that what the copy held outlasts a crash. */
    public void add(List<Finding> findings) {
        LOG.warn("the audit found {} differences, first {}", findings.size(), findings.get(0));
        findings.forEach(finding -> counter(FOUND, finding.store()).increment());
        database.update(ADD, Json.write(findings));
        findings.stream()
                .map(finding -> EnumNames.of(finding.store()))
                .distinct()
                .forEach(store -> database.update(TRIM, store, store, MAX_KEPT));
    }

    /** Keeps the open findings about these subjects open, and adds none. */
    public void markSeenAgain(List<Finding> findings) {
        database.update(SEE_AGAIN, Json.write(findings));
    }

    public void addRepaired(List<Finding> findings) {
        if (!findings.isEmpty()) {
            add(findings);
            markRepaired(findings);
        }
    }

    public void markRepaired(List<Finding> findings) {
        findings.forEach(finding -> counter(REPAIRED, finding.store()).increment());
        database.update(MARK, Json.write(findings));
    }

    /** Call it before the check that may close some. */
    public OpenFindings open() {
        return new OpenFindings(database, store -> counter(REPAIRED, store).increment());
    }

    static Finding.Store storeOf(ResultSet row) throws SQLException {
        return Finding.Store.valueOf(row.getString("store").toUpperCase(Locale.ROOT));
    }

    private Counter counter(String name, Finding.Store store) {
        return metrics.counter(name, "store", EnumNames.of(store));
    }

    /** Newest first. */
    public List<Stored> latest(int limit) {
        return database.query(
                "select * from audit.findings order by id desc limit ?",
                row -> new Stored(
                        row.getLong("id"),
                        row.getObject("first_seen", OffsetDateTime.class).toInstant(),
                        row.getObject("last_seen", OffsetDateTime.class).toInstant(),
                        new Finding(
                                storeOf(row),
                                row.getString("copy"),
                                row.getString("set_name"),
                                Finding.Kind.valueOf(row.getString("kind").toUpperCase(Locale.ROOT)),
                                row.getString("subject"),
                                row.getString("before"),
                                row.getString("after"),
                                row.getBoolean("mended"))),
                limit);
    }
}
