package dev.twinbook.finance.report;

import dev.twinbook.finance.report.sheet.Sheet;
import dev.twinbook.finance.report.sheet.SheetColumn;
import dev.twinbook.finance.report.sheet.SheetRow;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** What each merchant sold, gave back and was paid, and how that leads from its opening balance to what it is owed. */
final class MerchantSettlement implements Report {
    /**
     * Each event of an order counts with what it changed since the order's event before. Only a refund looks that one up:
     * the type of a payment or confirmation says what it held.
     */
    private static final String SALES =
            """
            select o.payee as account,
              sum(o.amount) filter (where e.type = 'order_paid') as gross,
              sum(e.refunded - before.refunded) as refunds,
              sum(%s - %s) as fees,
              sum(%s - %s) as into_escrow
            from books.order_events e join books.orders o using (order_name),
              lateral (select state, refunded from (
                         select seq, state, refunded from books.order_events p
                         where e.type = 'order_refunded'
                           and p.order_name = e.order_name and p.seq < e.seq and p.time between o.created_at and e.time
                         union all
                         select 0, case e.type when 'order_paid' then 'created' else 'paid' end, e.refunded) p
                       order by seq desc limit 1) before
            where e.type in ('order_paid', 'order_confirmed', 'order_refunded') and ? and ?
              and not exists (select from books.order_part_events p where (p.order_name, p.seq) = (e.order_name, e.seq))
            group by o.payee""".formatted(feeKept("e"), feeKept("before"), inEscrow("e"), inEscrow("before"));

    /** The events that have rows for their parts count by those. Reversals and returns are negative. */
    private static final String WITH_PARTS = """
            select account, sum(gross) as gross, sum(refunds) as refunds, sum(fees) as fees,
              sum(into_escrow) as into_escrow, sum(chargebacks) as chargebacks
            from (select *, 0 as chargebacks from (?) simple
                  union all
                  select payee, paid, refunded_change, fees_kept_change, in_escrow_change, charged_back_change
                  from books.order_part_events e where ? and ?) changes
            group by account""";

    /** These types are never packed, and have an index of their own. */
    private static final String BANKED = """
            select e.account,
              -sum(e.amount) filter (where e.type = 'order_charged_back' and not exists (
                select from books.order_part_events p where (p.order_name, p.seq) = (e.order_name, e.seq))) as chargebacks,
              -sum(e.amount) filter (where e.type = 'payout_sent' or (e.type = 'payout_returned' and e.amount > 0)) as paid_out
            from books.unpacked_entries e
            where e.type in ('order_charged_back', 'payout_sent', 'payout_returned') and ? and ?
              and e.account not like 'sys.escrow.%' and e.account not like 'sys.channel.%' and e.account not like 'sys.in-flight.%'
            group by e.account""";

    private static final String MERCHANTS = """
            select a.account, a.currency, ? as opening, ? as owed, gross, refunds, fees, into_escrow, paid_out,
              coalesce(sales.chargebacks, 0) + coalesce(banked.chargebacks, 0) as chargebacks
            from books.accounts a left join (?) sales using (account) left join (?) banked using (account)
            where a.set_name = ? and ? and (? or sales.account is not null or banked.account is not null
              or (select true from books.orders o where o.payee = a.account and o.created_at <= ? and (o.created_at < ?
                    or exists (select from books.order_events e where e.order_name = o.order_name and e.seq <= ?)) limit 1)
              or exists (select from books.order_part_events p where p.payee = a.account and p.seq <= ?))
            order by a.currency collate "C", a.account""";

    private static final String REFUNDS_AFTER_DROPPED_EVENTS = """
            select min(o.created_at) from books.order_events e join books.orders o using (order_name)
            where e.type = 'order_refunded' and ? and ?
              and not exists (select from books.order_events p where p.order_name = e.order_name and p.seq < e.seq)
              and not exists (select from books.order_part_events p where (p.order_name, p.seq) = (e.order_name, e.seq))
            having count(*) > 0""";

    /** A refund's row has only what is refunded in all, so it needs the order's event before it. */
    static void requireRefundedOrders(ReportSource reading) throws SQLException {
        if (reading.kept().hasAll()) {
            return;
        }
        for (SeqRange stretch : reading.stretches()) {
            SqlFragment.of(
                            REFUNDS_AFTER_DROPPED_EVENTS,
                            stretch.holds(),
                            reading.selection().on("o.payee"))
                    .forEachRow(
                            reading.connection(),
                            found ->
                                    reading.kept().require(found.getTimestamp(1).toInstant()));
        }
    }

    private static String feeKept(String event) {
        return "(case when %1$s.state in ('closed', 'refunded') then o.fee - div(o.fee::numeric * %1$s.refunded, o.amount) else 0 end)"
                .formatted(event);
    }

    private static String inEscrow(String event) {
        return "(case when %1$s.state = 'paid' then o.amount - %1$s.refunded else 0 end)".formatted(event);
    }

    @Override
    public String rows() {
        return "merchants";
    }

    @Override
    public List<SheetColumn> columns(Days days) {
        Stream<String> amounts = Stream.of(
                "opening",
                "gross",
                "refunds",
                "chargebacks",
                "fees",
                "net",
                "into_escrow",
                "other",
                "paid_out",
                "still_owed");
        return Stream.concat(
                        Stream.of(SheetColumn.ACCOUNT, SheetColumn.CURRENCY),
                        amounts.map(name -> new SheetColumn(name, 11, true)))
                .toList();
    }

    @Override
    public void write(ReportSource reading, Sheet sheet) throws SQLException {
        CurrencyTotals totals = new CurrencyTotals(reading);
        AccountSelection selection = reading.selection();
        for (SeqRange stretch : reading.stretches()) {
            SqlFragment.of(
                            MERCHANTS,
                            stretch.opening(),
                            stretch.closing(),
                            SqlFragment.of(
                                    WITH_PARTS,
                                    SqlFragment.of(SALES, stretch.holds(), selection.on("o.payee")),
                                    stretch.holds(),
                                    selection.on("e.payee")),
                            SqlFragment.of(BANKED, stretch.holds(), selection.on("e.account")),
                            stretch.set(),
                            selection.on("a.account"),
                            selection.account() != null,
                            stretch.end().time(),
                            stretch.end().time(),
                            stretch.end().seq(),
                            stretch.end().seq())
                    .forEachRow(reading.connection(), found -> {
                        SheetRow row = row(reading.accountRow(found), found);
                        sheet.row(row);
                        totals.add(row);
                    });
        }
        totals.rows().forEach(sheet::total);
    }

    private static SheetRow row(SheetRow row, ResultSet found) throws SQLException {
        for (String name : List.of("opening", "gross", "refunds", "chargebacks", "fees")) {
            row.withMoney(name, SqlFragment.whole(found, name));
        }
        BigInteger net = row.money("gross")
                .subtract(row.money("refunds"))
                .subtract(row.money("chargebacks"))
                .subtract(row.money("fees"));
        BigInteger intoEscrow = SqlFragment.whole(found, "into_escrow");
        BigInteger paidOut = SqlFragment.whole(found, "paid_out");
        BigInteger owed = SqlFragment.whole(found, "owed");
        return row.withMoney("net", net)
                .withMoney("into_escrow", intoEscrow)
                .withMoney(
                        "other",
                        owed.subtract(row.money("opening"))
                                .subtract(net)
                                .add(intoEscrow)
                                .add(paidOut))
                .withMoney("paid_out", paidOut)
                .withMoney("still_owed", owed);
    }
}
