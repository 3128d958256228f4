package dev.twinbook.app.node;

import dev.twinbook.admin.finance.ChartApi;
import dev.twinbook.admin.finance.CloseApi;
import dev.twinbook.admin.finance.ImportApi;
import dev.twinbook.admin.finance.PaymentFileApi;
import dev.twinbook.admin.finance.ReconciliationApi;
import dev.twinbook.admin.finance.ReportApi;
import dev.twinbook.admin.finance.SettlementApi;
import dev.twinbook.audit.Audits;
import dev.twinbook.finance.chart.ChartStore;
import dev.twinbook.finance.close.ClosedCharts;
import dev.twinbook.finance.close.ClosedDays;
import dev.twinbook.finance.close.DayCloser;
import dev.twinbook.finance.close.MonthCloser;
import dev.twinbook.finance.payfile.Debtor;
import dev.twinbook.finance.payfile.FileRecords;
import dev.twinbook.finance.payfile.FileSets;
import dev.twinbook.finance.payfile.FiledPayoutBooker;
import dev.twinbook.finance.payfile.PaymentFiles;
import dev.twinbook.finance.reconcile.Adjustments;
import dev.twinbook.finance.reconcile.BreakView;
import dev.twinbook.finance.reconcile.Breaks;
import dev.twinbook.finance.reconcile.source.ReconciliationSources;
import dev.twinbook.finance.reconcile.source.StatementPayouts;
import dev.twinbook.finance.report.DayCuts;
import dev.twinbook.finance.report.DaySummer;
import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.Reports;
import dev.twinbook.finance.settlement.Destinations;
import dev.twinbook.finance.settlement.Payouts;
import dev.twinbook.finance.settlement.SetBatches;
import dev.twinbook.finance.settlement.Settlement;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.time.LedgerClock;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Wires the reports, reconciliation, settlement and the closes. */
final class FinanceWiring {
    private FinanceWiring() {}

    static void start(NodeContext site, LedgerWiring ledger, Audits audits) {
        LedgerAccess books = ledger.books();
        ZoneId zone = ledger.units().zone();
        InstantSource clock = LedgerClock.SOURCE;
        ClosedDays closes = new ClosedDays(ledger.view());
        DayCuts calendar = new DayCuts(
                audits.site().books(), audits.cuts(), new FurthestSeq(ledger.cities(), audits.site()), closes::cuts);
        Reports reports = new Reports(audits.site().books(), calendar, books.currencies());
        ClosedCharts charts = new ClosedCharts(new ChartStore(ledger.view(), ledger.control()));
        site.parts().adminApis.add(new ChartApi(books, charts, zone));
        site.parts().paymentApis.add(new ReportApi(books, reports, closes, charts, zone));
        site.parts().adminApis.add(new ReportApi(books, reports, closes, charts, zone));
        site.parts().paymentApis.add(new ImportApi(books, zone));
        site.parts().adminApis.add(new ImportApi(books, zone));
        site.repeat("day-sums", DaySummer.INTERVAL, new DaySummer(audits.site().books(), zone));

        Map<String, StatementPayouts> fileChannels = startPaymentFiles(site, ledger, clock);
        ReconciliationSources sources = new ReconciliationSources(
                audits.site().database(),
                () -> calendar.period(new Days(null, null, zone), Progress.UNWATCHED),
                ledger.view(),
                ledger.control(),
                new ReconciliationSources.Settings(
                        zone, books.currencies().assets(), books.channels().all(), fileChannels));
        Breaks breaks =
                new Breaks(sources, new Adjustments(books.router(), books.router(), books.commandReader()), clock);
        site.repeat("approved-adjustments", Duration.ofSeconds(1), () -> breaks.finishApproved(site.city()));
        site.parts().adminApis.add(new ReconciliationApi(books, sources, breaks, zone));
        site.repeat(
                "reconciliation-metrics",
                ReconciliationMetrics.INTERVAL,
                new ReconciliationMetrics(sources, site.system(), site.meters(), clock));
        Supplier<List<?>> openBreaks = () ->
                breaks.open(null, site.system()).stream().map(BreakView::brief).toList();

        Payouts payouts = new Payouts(books.router(), books.router(), books.commandReader());
        Settlement settlement =
                new Settlement(ledger.view(), ledger.control(), payouts, reports, books.currencies(), clock);
        Destinations destinations =
                new Destinations(ledger.view(), ledger.control(), payouts, books.sets(), books.currencies());
        site.parts().adminApis.add(new SettlementApi(books, destinations, settlement, zone));
        MonthCloser months = new MonthCloser(
                ledger.view(), ledger.control(), books.router(), reports, charts::toRecord, zone, clock);
        site.parts()
                .adminApis
                .add(new CloseApi(
                        books,
                        new DayCloser(closes, ledger.control(), reports, openBreaks, clock),
                        closes,
                        months,
                        zone));
    }

    /** @return what books a statement's payouts, by channel */
    private static Map<String, StatementPayouts> startPaymentFiles(
            NodeContext site, LedgerWiring ledger, InstantSource clock) {
        LedgerAccess books = ledger.books();
        FileRecords records = new FileRecords(ledger.view(), ledger.control());
        FileSets sets = new FileSets(
                new SetBatches(books.router(), books.router()),
                () -> books.sets().all().stream()
                        .map(SetSpec::name)
                        .filter(set -> !set.equals(Names.CONTROL_SET))
                        .toList(),
                set -> books.log().head(set).generation(),
                ledger.cities()::safeSeq);
        Map<String, Debtor> debtors = BankWiring.debtors(site);
        site.parts()
                .adminApis
                .add(new PaymentFileApi(
                        books.city(),
                        new PaymentFiles(records, sets, debtors, ledger.units().zone(), clock)));
        Map<String, StatementPayouts> bookers = new HashMap<>();
        debtors.keySet().forEach(channel -> bookers.put(channel, new FiledPayoutBooker(channel, records, sets)));
        return bookers;
    }
}
