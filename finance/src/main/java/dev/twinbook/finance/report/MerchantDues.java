package dev.twinbook.finance.report;

import java.math.BigInteger;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What settlement must know of an account at a period's end, by time of booking.
 *
 * @param owed its balance then, less the payouts that have left it since and not come back
 * @param sales what orders paid it in the reserve's period
 * @param recentSales the part of those that lies within the delay
 * @param recent what came in within the delay, less what the same orders took back. Its own money that came back is not new
 */
public record MerchantDues(BigInteger owed, BigInteger sales, BigInteger recentSales, BigInteger recent) {
    /** After which times an account's entries count for its reserve and its delay; null without that term. */
    public record Periods(
            String account,
            @Nullable Instant reserveFrom,
            @Nullable Instant delayFrom) {}

    /** Payouts are never packed, and have an index of their own. */
    private static final String DUES = """
            select a.account, ? as closing, since.paid_out, sold.sales, sold.recent_sales, received.recent
            from unnest(?::text[], ?::text[]::timestamptz[], ?::text[]::timestamptz[]) t(account, reserve_from, delay_from)
              join books.accounts a on a.account = t.account and a.set_name = ?,
              lateral (select -sum(e.amount) as paid_out from books.unpacked_entries e
                       where e.account = a.account and e.time >= ? and e.seq > ?
                         and e.type in ('payout_sent', 'payout_returned')) since,
              lateral (select sum(e.amount) as sales, sum(e.amount) filter (where e.time > t.delay_from) as recent_sales
                       from books.entries e
                       where e.account = a.account and e.time > t.reserve_from and e.seq <= ?
                         and e.type in ('order_paid', 'order_confirmed') and e.amount > 0) sold,
              lateral (select sum(greatest(net, 0)) as recent
                       from (select sum(e.amount) as net from books.entries e
                             where e.account = a.account and e.time > t.delay_from and e.seq <= ?
                               and e.type not in ('payout_sent', 'payout_returned', 'transfer_returned')
                               and (e.order_name is not null or e.amount > 0)
                             group by e.order_name) by_order) received""";

    static Map<String, MerchantDues> read(ReportSource reading, List<Periods> accounts) throws SQLException {
        for (Periods periods : accounts) {
            Stream.of(periods.reserveFrom(), periods.delayFrom())
                    .filter(Objects::nonNull)
                    .forEach(reading.kept()::require);
        }
        Map<String, MerchantDues> dues = new HashMap<>();
        for (SeqRange stretch : reading.stretches()) {
            long end = stretch.end().seq();
            SqlFragment.of(
                            DUES,
                            stretch.closing(),
                            column(accounts, Periods::account),
                            column(accounts, Periods::reserveFrom),
                            column(accounts, Periods::delayFrom),
                            stretch.set(),
                            stretch.end().time(),
                            end,
                            end,
                            end)
                    .forEachRow(
                            reading.connection(),
                            found -> dues.put(
                                    found.getString("account"),
                                    new MerchantDues(
                                            SqlFragment.whole(found, "closing")
                                                    .subtract(SqlFragment.whole(found, "paid_out")),
                                            SqlFragment.whole(found, "sales"),
                                            SqlFragment.whole(found, "recent_sales"),
                                            SqlFragment.whole(found, "recent"))));
        }
        return dues;
    }

    private static Object column(List<Periods> accounts, Function<Periods, @Nullable Object> field) {
        return accounts.stream()
                .map(each -> Objects.toString(field.apply(each), null))
                .toArray(String[]::new);
    }
}
