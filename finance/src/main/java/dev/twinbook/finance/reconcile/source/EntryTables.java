package dev.twinbook.finance.reconcile.source;

import dev.twinbook.ledger.rules.SystemAccounts;
import dev.twinbook.projections.sql.KeptMonths;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.EventType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A subject's entries, from this city's SQL tables. */
final class EntryTables {
    private static final String LAST_BEFORE = """
            left join lateral (select time, version, balance from books.entries e
                               where e.account = a.account and e.time < ? and e.time >= (select since from books.kept_months)
                               order by time desc, version desc limit 1)""";

    private static final String PAGE = """
            select version, time, amount, reference, command, order_name, step, charge, effective_on
            from (select *, case when type in ('order_charged_back', 'order_chargeback_reversed')
                            then (select charge from books.orders o where o.order_name = e.order_name) end as charge
                  from books.entries e) entry
            where account = ? and %s %s
            order by %s, version limit\s""" + ReconciliationSource.PAGE_ROWS;

    private static final String BY_TIME =
            "effective_on is null and time between ? and ? and (time, version) > (?, ?) and (time, version) <= (?, ?)";
    private static final String BY_DATE =
            "(effective_on, version) > (?, ?) and effective_on < ? and version > ? and version <= ? and imported is null";

    /** What turns a booked balance into one by effective date. Imported history always has a date. */
    private static final String CORRECTION = """
            coalesce(sum(amount) filter (where imported or effective_on < ?), 0) - coalesce(sum(amount) filter (where time < ?), 0)""";

    /** It is 0 unless earlier entries were dropped. */
    private static final String BEFORE_FIRST_KEPT = """
            (select balance - amount from books.entries e
             where e.account = a.account and e.time >= (select since from books.kept_months) order by time, version limit 1), a.balance""";

    private static final String SPANS = """
            select account, currency, coalesce(opening.balance, %3$s) + dated.opening, coalesce(closing.balance, %3$s) + dated.closing,
              closing.time, closing.version, dated.version, a.version
            from books.accounts a %1$s opening on true %1$s closing on true,
              lateral (select %2$s as opening, %2$s as closing, max(version) filter (where imported is null) as version
                       from books.entries e where e.account = a.account and effective_on is not null) dated
            where account = any(?) order by account""".formatted(LAST_BEFORE, CORRECTION, BEFORE_FIRST_KEPT);

    private static final String DATED_INTO_OPENING = """
            select coalesce(sum(amount), 0) from books.entries
            where account = ? and effective_on is not null and version > ? and version <= ? and (imported or effective_on < ?)""";

    private static final String NAMED =
            "and " + anyNamed("reference", "step", "command", "order_name", "split_part(order_name, '@', 1)", "charge");

    /** A line may name an order by its charge, so all of an order's entries come together. */
    private static final String MOVEMENTS =
            """
            with names as (select unnest(?::text[]) as name),
              moved as not materialized (
                select * from books.entries
                where account = any(?) and time >= ?
                  and type in ('order_paid', 'order_refunded', 'order_charged_back', 'payout_paid')),
              named as (select account, version, order_name from moved where %s)
            select set_name, command, type, abs(amount), currency, effective_on, time, order_name, reference, step,
              split_part(order_name, '@', 1)
            from moved
            where exists (select from named)
              and ((account, version) in (select account, version from named) or order_name in (select order_name from named))
            limit 100000""".formatted(anyNamed("reference", "step", "command", "order_name", "split_part(order_name, '@', 1)"));

    private final Database database;
    private final ZoneId zone;

    EntryTables(Database database, ZoneId zone) {
        this.zone = zone;
        this.database = database;
    }

    private static String anyNamed(String... columns) {
        return Stream.of(columns)
                .map(name -> name + " in (select name from names)")
                .collect(Collectors.joining(" or ", "(", ")"));
    }

    private static String[] storable(Stream<String> names) {
        return names.filter(name -> name.indexOf('\0') < 0).toArray(String[]::new);
    }

    /** Each account's currency. */
    Map<String, String> accounts(Subject subject) {
        Map<String, String> accounts = new TreeMap<>();
        subject.accounts().forEach(account -> accounts.putAll(between(account, account)));
        subject.channels().stream()
                .map(SystemAccounts::channelPrefix)
                .forEach(prefix -> accounts.putAll(between(prefix, prefix + '\u007f')));
        accounts.keySet().removeIf(account -> !subject.has(account));
        return accounts;
    }

    private Map<String, String> between(String first, String last) {
        return database
                .query(
                        "select account, currency from books.accounts where account between ? and ?",
                        row -> Map.entry(row.getString(1), row.getString(2)),
                        first,
                        last)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    BankMovements bankMovements(Subject subject, Set<String> names, LocalDate since) {
        Set<String> accounts = accounts(subject).keySet();
        Instant start = since.atStartOfDay(zone).toInstant();
        return KeptMonths.during(
                database,
                kept -> new BankMovements(
                        storedMovements(accounts, names, kept.has(start) ? start : kept.since()),
                        kept.omission(start)
                                .filter(months -> accounts.stream()
                                        .anyMatch(account -> kept.mayLackEntriesOf(database, account)))));
    }

    private List<BankMovement> storedMovements(Set<String> accounts, Set<String> names, Instant start) {
        return database.query(
                MOVEMENTS,
                row -> new BankMovement(
                        row.getString(1),
                        row.getString(2),
                        EventType.valueOf(row.getString(3).toUpperCase(Locale.ROOT)),
                        row.getLong(4),
                        row.getString(5),
                        Objects.requireNonNullElse(
                                row.getObject(6, LocalDate.class),
                                LocalDate.ofInstant(row.getTimestamp(7).toInstant(), zone)),
                        row.getString(8),
                        Stream.of(
                                        row.getString(2),
                                        row.getString(8),
                                        row.getString(9),
                                        row.getString(10),
                                        row.getString(11))
                                .filter(Objects::nonNull)
                                .distinct()
                                .toList()),
                storable(names.stream()),
                accounts.toArray(String[]::new),
                start);
    }

    List<ReconciliationSource.Span> spans(Subject subject, ReconciliationSource.Between times) {
        return KeptMonths.during(
                database,
                kept -> storedSpans(subject, times).stream()
                        .map(span -> kept.has(times.start()) || !kept.mayLackEntriesOf(database, span.account())
                                ? span
                                : continued(span, times, kept))
                        .toList());
    }

    /** A span whose start is in a dropped month goes on from what the last import found. */
    private ReconciliationSource.Span continued(
            ReconciliationSource.Span span, ReconciliationSource.Between times, KeptMonths kept) {
        ReconciliationSource.Known known = times.known().get(span.account());
        if (known == null
                || kept.mayLackEntriesOf(
                        database, span.account(), known.opening().version())) {
            throw kept.refusal(times.start());
        }
        kept.require(times.newFrom());
        long datedSince = database.queryOne(
                        DATED_INTO_OPENING,
                        row -> row.getLong(1),
                        span.account(),
                        known.opening().version(),
                        span.version(),
                        firstDayFrom(times.start()))
                .orElse(0L);
        return new ReconciliationSource.Span(
                span.account(),
                span.currency(),
                Math.addExact(known.opening().balance(), datedSince),
                span.closing(),
                span.last().orLater(known.last()),
                span.lastDated(),
                span.version());
    }

    private List<ReconciliationSource.Span> storedSpans(Subject subject, ReconciliationSource.Between times) {
        EntryPosition start = EntryPosition.before(times.start());
        return database.query(
                SPANS,
                row -> new ReconciliationSource.Span(
                        row.getString(1),
                        row.getString(2),
                        row.getLong(3),
                        row.getLong(4),
                        row.getTimestamp(5) == null
                                ? start
                                : start.orLater(
                                        new EntryPosition(row.getTimestamp(5).toInstant(), row.getLong(6))),
                        row.getLong(7),
                        row.getLong(8)),
                times.start(),
                times.end(),
                firstDayFrom(times.start()),
                times.start(),
                firstDayFrom(times.end()),
                times.end(),
                accounts(subject).keySet().toArray(String[]::new));
    }

    /** {@link #spans} has made sure of the entries that an import gains, but a search by name reaches further back. */
    List<ReconciliationSource.Posted> entries(ReconciliationSource.Range range) {
        return KeptMonths.during(database, kept -> {
            if (range.names() != null
                    && !kept.has(range.after().time())
                    && kept.mayLackEntriesOf(database, range.account())) {
                throw kept.refusal(range.after().time());
            }
            return storedEntries(range);
        });
    }

    private List<ReconciliationSource.Posted> storedEntries(ReconciliationSource.Range range) {
        ReconciliationSource.Versions dated = range.dated();
        EntryPosition after = range.after();
        List<Object> parameters = new ArrayList<>(List.of(range.account()));
        if (dated == null) {
            parameters.addAll(List.of(
                    after.time(),
                    range.until().time(),
                    after.time(),
                    after.version(),
                    range.until().time(),
                    range.until().version()));
        } else {
            parameters.addAll(List.of(
                    firstDayFrom(after.time()),
                    after.version(),
                    firstDayFrom(range.until().time()),
                    dated.after(),
                    dated.upTo()));
        }
        String sql = PAGE.formatted(
                dated == null ? BY_TIME : BY_DATE,
                range.names() == null ? "" : NAMED,
                dated == null ? "time" : "effective_on");
        if (range.names() != null) {
            sql = "with names as (select unnest(?::text[]) as name) " + sql;
            parameters.add(0, storable(range.names().stream()));
        }
        return database.query(
                sql,
                row -> new ReconciliationSource.Posted(
                        row.getLong(1),
                        dated == null
                                ? row.getTimestamp(2).getTime()
                                : noonOf(row.getObject(9, LocalDate.class)).toEpochMilli(),
                        row.getLong(3),
                        row.getString(4),
                        row.getString(5),
                        row.getString(6),
                        row.getString(7),
                        row.getString(8)),
                parameters.toArray());
    }

    /** At noon, an entry is on the same day for a statement whose zone is up to 12 hours away. */
    private Instant noonOf(LocalDate day) {
        return day.atTime(LocalTime.NOON).atZone(zone).toInstant();
    }

    /** The first day whose dated entries are not before a time. */
    private LocalDate firstDayFrom(Instant time) {
        LocalDate day = LocalDate.ofInstant(time, zone);
        return noonOf(day).isBefore(time) ? day.plusDays(1) : day;
    }
}
