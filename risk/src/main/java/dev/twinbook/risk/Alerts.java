package dev.twinbook.risk;

import dev.twinbook.ledger.rules.Names;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.EnumNames;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The alerts in one city's PostgreSQL. Its calls block, and throw {@link UnavailableException}. */
public final class Alerts {
    /** @param next where the following page starts; null at the end */
    public record Page(List<Alert> alerts, @Nullable Long next) {}

    private record Stored(long number, Alert alert) {}

    private static final int FREEZES_AT_ONCE = 500;

    private final Database database;

    /** Makes the table, if need be. */
    public Alerts(Database database) {
        this.database = database;
        database.migrate("risk");
    }

    /** Ignores a repeat, and one that overlaps a stored alert, as a replay that starts midway may find. */
    void add(Alert alert, Duration window) {
        database.update(
                """
                insert into risk.alerts (id, time, rule, kind, account, currency, money_in, money_out, freezing, seqs)
                select ?, ?, ?, ?, ?, ?, ?, ?, ?, ?
                where not exists (select from risk.alerts where account = ? and rule = ? and time > ? and time < ?)
                on conflict (id) do nothing""",
                alert.id(),
                alert.time(),
                alert.rule(),
                EnumNames.of(alert.kind()),
                alert.account(),
                alert.currency(),
                alert.moneyIn(),
                alert.moneyOut(),
                alert.freeze(),
                alert.seqs().toArray(Long[]::new),
                alert.account(),
                alert.rule(),
                alert.time().minus(window),
                alert.time().plus(window));
    }

    /**
     * The latest stored first.
     *
     * @param prefixes what the accounts' names must start with; empty for any
     */
    public Page list(@Nullable String account, @Nullable String rule, List<String> prefixes, long before, int limit) {
        String[] starts = prefixes.isEmpty() ? new String[] {""} : prefixes.toArray(String[]::new);
        List<Stored> rows = database.query("""
                select * from risk.alerts
                where number < ? and (?::text is null or account = ?) and (?::text is null or rule = ?) and account ^@ any (?::text[])
                order by number desc limit ?""", Alerts::read, before, account, account, rule, rule, starts, limit + 1);
        return new Page(
                rows.stream().limit(limit).map(Stored::alert).toList(),
                rows.size() > limit ? rows.get(limit - 1).number() : null);
    }

    public Optional<Alert> find(String id) {
        return database.queryOne("select * from risk.alerts where id = ?", Alerts::read, id)
                .map(Stored::alert);
    }

    /** Some of each Set's, so that a waiting Set holds up no other. */
    List<Alert> awaitingFreeze() {
        return database.query("""
                select * from (select *, row_number() over (partition by split_part(account, '@', 2) order by number) as place
                               from risk.alerts where freezing = 'pending') as waiting
                where place <= ?""", row -> read(row).alert(), FREEZES_AT_ONCE);
    }

    void noteFreeze(Alert alert, String outcome) {
        database.update("update risk.alerts set freezing = ? where id = ?", outcome, alert.id());
    }

    private static Stored read(ResultSet row) throws SQLException {
        String account = row.getString("account");
        return new Stored(
                row.getLong("number"),
                new Alert(
                        row.getString("id"),
                        row.getObject("time", OffsetDateTime.class).toInstant(),
                        row.getString("rule"),
                        Rule.Kind.valueOf(row.getString("kind").toUpperCase(Locale.ROOT)),
                        account,
                        row.getString("currency"),
                        row.getLong("money_in"),
                        row.getLong("money_out"),
                        row.getString("freezing"),
                        Names.setOf(account),
                        List.of((Long[]) row.getArray("seqs").getArray())));
    }
}
