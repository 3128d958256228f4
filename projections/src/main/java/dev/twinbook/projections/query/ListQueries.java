package dev.twinbook.projections.query;

import dev.twinbook.projections.sql.HistoryQueries;
import dev.twinbook.projections.sql.PageSql;
import dev.twinbook.projections.sql.ReadTables;
import dev.twinbook.projections.sql.Term;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Hold;
import dev.twinbook.schemas.event.Limits;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderState;
import dev.twinbook.schemas.event.OrderTerms;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists accounts, orders and holds. A filter that is null lets all through.
 *
 * @param prefixes those of the reader; empty for a reader who sees every name
 * @param terms of the reference or metadata that every result must have
 */
public record ListQueries(Database database, List<String> prefixes, List<Term> terms) {
    public record AccountFilter(
            @Nullable String prefix,
            @Nullable String currency,
            @Nullable String status) {}

    /** The times bound the order's creation: {@code from} inclusive, and {@code to} exclusive. */
    public record OrderFilter(
            @Nullable String state,
            @Nullable String payee,
            @Nullable String payer,
            @Nullable Instant from,
            @Nullable Instant to) {}

    public record HoldFilter(
            @Nullable String hold,
            @Nullable String account,
            @Nullable String state) {}

    /** @param more whether another page follows */
    public record Page<T>(List<Labelled<T>> items, boolean more) {}

    private record Row<T>(Labelled<T> item, boolean followed) {}

    /** Sums may pass 64 bits. */
    public record Total(String currency, BigInteger balance, BigInteger held, long accounts) {}

    private static final String WITH_LABEL = """
             left join lateral (
              select reference, metadata from books.labels where kind = '%1$s' and name = %1$s order by seq desc limit 1) label
            on true""";

    private static final String ACCOUNTS = "books.accounts" + WITH_LABEL.formatted("account");
    private static final String HOLDS = "books.holds" + WITH_LABEL.formatted("hold");

    /** In the order of their names. */
    public Page<Account> accounts(AccountFilter filter, @Nullable String after, int limit) {
        return page(accounts(filter, after), ACCOUNTS, "account", limit, ListQueries::account);
    }

    public List<Total> totals(AccountFilter filter) {
        return accounts(filter, null)
                .query(
                        database,
                        "select currency, sum(balance), sum(held), count(*) from "
                                + (terms.isEmpty() ? "books.accounts" : ACCOUNTS) + " where %s group by 1 order by 1",
                        row -> new Total(
                                row.getString(1),
                                row.getBigDecimal(2).toBigInteger(),
                                row.getBigDecimal(3).toBigInteger(),
                                row.getLong(4)));
    }

    private Conditions accounts(AccountFilter filter, @Nullable String after) {
        return withTerms("account", "account", after)
                .startingWith(prefixes, "account")
                .startingWith(Stream.ofNullable(filter.prefix()).toList(), "account")
                .and("currency = ?", filter.currency())
                .and("status = ?", filter.status())
                .and("account > ?", after);
    }

    /** Newest first, from before the order that was created at a time and has a name. Each has only what its row holds. */
    public Page<Order> orders(
            OrderFilter filter, @Nullable Instant beforeTime, @Nullable String beforeName, int limit) {
        Conditions where = withTerms("order", "order_name", null)
                .startingWith(prefixes, List.of("order_name", "payee", "payer"), List.of("payees", "payers"))
                // A payee's own parts may be in another state than their order, so the caller checks those.
                .and(prefixes.isEmpty() ? "state = ?" : "state = ? or payees is not null", filter.state())
                .and("payee = ? or payees @> to_jsonb(?::text)", filter.payee(), filter.payee())
                .and("payer = ? or payers @> to_jsonb(?::text)", filter.payer(), filter.payer())
                .and("created_at >= ?", filter.from())
                .and("created_at < ?", filter.to())
                .and("(created_at, order_name) < (?, ?)", beforeTime, beforeName);
        return page(where, "books.orders", "created_at desc, order_name desc", limit, ListQueries::order);
    }

    /** In the order of their names. */
    public Page<Hold> holds(HoldFilter filter, @Nullable String after, int limit) {
        Conditions where = withTerms("hold", "hold", after)
                .startingWith(prefixes, "hold", "from_account", "to_account")
                .and("hold = ?", filter.hold())
                .and("from_account = ? or to_account = ?", filter.account(), filter.account())
                .and("state = ?", filter.state())
                .and("hold > ?", after);
        return page(where, HOLDS, "hold", limit, ListQueries::hold);
    }

    private <T> Page<T> page(Conditions where, String table, String order, int limit, Database.RowMapper<T> thing) {
        List<Row<T>> rows = where.query(
                database,
                PageSql.of("select * from " + table + " where %s", "order by " + order, limit),
                row -> new Row<>(labelled(thing.read(row), row), row.getBoolean(PageSql.FOLLOWED)));
        return new Page<>(
                rows.stream().map(Row::item).toList(),
                !rows.isEmpty() && rows.get(rows.size() - 1).followed());
    }

    /** The index narrows the search by the first term, and each term is checked against the present values. */
    private Conditions withTerms(String kind, String nameColumn, @Nullable String after) {
        Conditions where = new Conditions();
        if (!terms.isEmpty()) {
            where.and(
                    nameColumn + " " + """
                     in (select name from books.label_terms term where hash = ? and kind = '%s' and name > ? and not exists (
                      select from books.labels later where (later.kind, later.name) = (term.kind, term.name) and later.seq > term.seq))""".formatted(kind), terms.get(0).hash(), Objects.requireNonNullElse(after, ""));
        }
        for (Term term : terms) {
            if (term.field().equals(Term.REFERENCE)) {
                where.and("reference = ?", term.value());
            } else if (term.field().startsWith(Term.METADATA)) {
                where.and("metadata ->> ? = ?", term.field().substring(Term.METADATA.length()), term.value());
            }
        }
        return where;
    }

    private static <T> Labelled<T> labelled(T thing, ResultSet row) throws SQLException {
        return new Labelled<>(thing, row.getString("reference"), HistoryQueries.metadata(row));
    }

    private static Account account(ResultSet row) throws SQLException {
        Long perPayment = row.getObject("per_payment", Long.class);
        Long perDay = row.getObject("per_day", Long.class);
        return new Account(
                row.getString("account"),
                row.getString("currency"),
                row.getLong("balance"),
                row.getLong("held"),
                constant(Account.Status.class, row.getString("status")),
                row.getLong("version"),
                row.getBoolean("allow_negative"),
                Limits.of(perPayment, perDay, row.getLong("credit_limit")),
                0,
                0,
                0,
                null);
    }

    private static Order order(ResultSet row) throws SQLException {
        OrderTerms agreed = new OrderTerms(
                row.getString("payee"),
                row.getLong("amount"),
                row.getString("currency"),
                row.getLong("fee"),
                null,
                ReadTables.time(row, "created_at"),
                row.getString("reference"),
                HistoryQueries.metadata(row));
        return new Order(
                row.getString("order_name"),
                constant(OrderState.class, row.getString("state")),
                row.getLong("version"),
                agreed,
                row.getString("payer"),
                row.getLong("refunded"),
                deadline(row),
                row.getString("channel"),
                row.getString("charge"),
                row.getLong("charged_back"),
                row.getLong("refunding"),
                null,
                null,
                null);
    }

    private static Hold hold(ResultSet row) throws SQLException {
        return new Hold(
                row.getString("hold"),
                constant(Hold.State.class, row.getString("state")),
                row.getString("from_account"),
                row.getString("to_account"),
                row.getLong("amount"),
                row.getString("currency"),
                0,
                deadline(row),
                null);
    }

    private static @Nullable Instant deadline(ResultSet row) throws SQLException {
        return row.getObject("deadline") == null ? null : ReadTables.time(row, "deadline");
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String name) {
        return Enum.valueOf(type, name.toUpperCase(Locale.ROOT));
    }
}
