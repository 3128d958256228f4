package dev.twinbook.finance.report;

import dev.twinbook.finance.report.sheet.Sheet;
import dev.twinbook.finance.report.sheet.SheetColumn;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.projections.past.BatchRange;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;

/** Every entry, in the order of time. Debits are positive. */
final class Journal implements Report {

    @Override
    public String rows() {
        return "entries";
    }

    @Override
    public List<SheetColumn> columns(Days days) {
        return Posting.columns("amount");
    }

    @Override
    public void write(ReportSource reading, Sheet sheet) throws SQLException {
        CurrencyTotals totals = new CurrencyTotals(reading);
        Consumer<Posting> writer = posting -> {
            BigInteger amount = BigInteger.valueOf(posting.entry().amount()).negate();
            sheet.row(posting.row(reading)
                    .with("date", dateOf(posting, reading.days()))
                    .withMoney("amount", amount));
            totals.add(reading.row(posting.entry().currency())
                    .withMoney("debit", amount.max(BigInteger.ZERO))
                    .withMoney("credit", amount.negate().max(BigInteger.ZERO)));
        };
        if (reading.selection().account() == null) {
            mergeLogs(reading, writer);
        } else {
            for (SeqRange stretch : reading.stretches()) {
                Posting.forEachOfAccount(reading, stretch, writer);
            }
        }
        totals.stateIn(sheet);
    }

    /** An event that a cut put off to these days is dated within them. */
    private static LocalDate dateOf(Posting posting, Days days) {
        LocalDate date = LocalDate.ofInstant(posting.time(), days.zone());
        return days.from() != null && date.isBefore(days.from()) ? days.from() : date;
    }

    /** The log has the entries in their order, which SQL would have to sort. */
    private static void mergeLogs(ReportSource reading, Consumer<Posting> writer) {
        Queue<BatchRange> sets = new PriorityQueue<>(Comparator.comparing(
                BatchRange::peek, Comparator.comparing(Batch::time).thenComparing(Batch::set)));
        reading.stretches().stream()
                .map(stretch -> new BatchRange(
                        reading.log(),
                        stretch.set(),
                        stretch.start().position(),
                        stretch.end().seq()))
                .filter(BatchRange::hasNext)
                .forEach(sets::add);
        for (BatchRange set = sets.poll(); set != null; set = sets.poll()) {
            for (Event event : reading.log().batchReader().events(set.next())) {
                for (Entry entry : event.entries()) {
                    if (reading.selection().covers(entry.account())) {
                        writer.accept(Posting.of(event, entry));
                    }
                }
            }
            if (set.hasNext()) {
                sets.add(set);
            }
        }
    }

    /** What came before the first day, without which hledger's balances would not be ours. */
    static void writeOpening(ReportSource reading, Sheet sheet) throws SQLException {
        for (SeqRange stretch : reading.stretches()) {
            SqlFragment.of(
                            "select account, currency, opening from (?) b where opening <> 0 order by account",
                            reading.balances(stretch))
                    .forEachRow(
                            reading.connection(),
                            found -> sheet.row(reading.accountRow(found)
                                    .with("date", reading.days().from())
                                    .with("type", "opening balances")
                                    .withMoney(
                                            "amount",
                                            SqlFragment.whole(found, "opening").negate())));
        }
    }
}
