package dev.twinbook.finance.reconcile.source;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.SystemAccounts;
import dev.twinbook.runtime.database.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A subject's entries, from this city's SQL tables. */
final class EntryTables {
    private static final String LAST_BEFORE = """
            left join lateral (select time, version, balance from books.entries e
                               where e.account = a.account and e.time < ?
                               order by time desc, version desc limit 1)""";

    private static final String PAGE = """
            select version, time, amount, reference, command, order_name, step, charge
            from (select *, case when type = 'order_charged_back'
                            then (select charge from books.orders o where o.order_name = e.order_name) end as charge
                  from books.entries e) entry
            where account = ? and (time, version) > (?, ?) and (time, version) <= (?, ?) %s
            order by time, version limit\s""" + ReconciliationSource.PAGE_ROWS;

    private static final String NAMED = Stream.of(
                    "reference", "step", "command", "order_name", "split_part(order_name, '@', 1)", "charge")
            .map(name -> name + " in (select name from names)")
            .collect(Collectors.joining(" or ", "and (", ")"));

    private final Database database;

    EntryTables(Database database) {
        this.database = database;
    }

    /** Each account's currency. */
    Map<String, String> accounts(Subject subject) {
        String channel = subject.channel();
        String first = channel == null ? requireNonNull(subject.account()) : SystemAccounts.channelPrefix(channel);
        Map<String, String> accounts = new TreeMap<>();
        database
                .query(
                        "select account, currency from books.accounts where account between ? and ?",
                        row -> Map.entry(row.getString(1), row.getString(2)),
                        first,
                        channel == null ? first : first + '\u007f')
                .stream()
                // One channel's name may start with another's.
                .filter(found -> channel == null
                        || found.getKey()
                                .equals(SystemAccounts.channel(channel, found.getValue(), Names.setOf(found.getKey()))))
                .forEach(found -> accounts.put(found.getKey(), found.getValue()));
        return accounts;
    }

    List<ReconciliationSource.Span> spans(Subject subject, ReconciliationSource.Between times) {
        EntryPosition start = EntryPosition.before(times.start());
        return database.query(
                "select account, currency, opening.balance, closing.balance, closing.time, closing.version from books.accounts a "
                        + LAST_BEFORE + " opening on true " + LAST_BEFORE
                        + " closing on true where account = any(?) order by account",
                row -> new ReconciliationSource.Span(
                        row.getString(1),
                        row.getString(2),
                        row.getLong(3),
                        row.getLong(4),
                        row.getTimestamp(5) == null
                                ? start
                                : start.orLater(
                                        new EntryPosition(row.getTimestamp(5).toInstant(), row.getLong(6)))),
                times.start(),
                times.end(),
                accounts(subject).keySet().toArray(String[]::new));
    }

    List<ReconciliationSource.Posted> entries(ReconciliationSource.Range range) {
        List<Object> parameters = new ArrayList<>(List.of(
                range.account(),
                range.after().time(),
                range.after().version(),
                range.until().time(),
                range.until().version()));
        String sql = PAGE.formatted("");
        if (range.names() != null) {
            sql = "with names as (select unnest(?::text[]) as name) " + PAGE.formatted(NAMED);
            parameters.add(
                    0,
                    range.names().stream()
                            .filter(name -> name.indexOf('\0') < 0)
                            .toArray(String[]::new));
        }
        return database.query(
                sql,
                row -> new ReconciliationSource.Posted(
                        row.getLong(1),
                        row.getTimestamp(2).getTime(),
                        row.getLong(3),
                        row.getString(4),
                        row.getString(5),
                        row.getString(6),
                        row.getString(7),
                        row.getString(8)),
                parameters.toArray());
    }
}
