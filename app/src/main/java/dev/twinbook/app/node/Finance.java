package dev.twinbook.app.node;

import dev.twinbook.audit.Audits;
import dev.twinbook.audit.close.Closes;
import dev.twinbook.audit.close.Closing;
import dev.twinbook.audit.job.Progress;
import dev.twinbook.audit.reconcile.Adjustments;
import dev.twinbook.audit.reconcile.BreakView;
import dev.twinbook.audit.reconcile.Breaks;
import dev.twinbook.audit.reconcile.desk.Desks;
import dev.twinbook.audit.report.Calendar;
import dev.twinbook.audit.report.Days;
import dev.twinbook.audit.report.Reports;
import dev.twinbook.audit.settlement.Destinations;
import dev.twinbook.audit.settlement.Payouts;
import dev.twinbook.audit.settlement.Settlement;
import dev.twinbook.gateway.finance.CloseApi;
import dev.twinbook.gateway.finance.ReconciliationApi;
import dev.twinbook.gateway.finance.ReportApi;
import dev.twinbook.gateway.finance.SettlementApi;
import dev.twinbook.gateway.routing.Books;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;

/** Wires the reports, reconciliation, settlement and the day's close. */
final class Finance {
    private Finance() {}

    static void start(Site site, Ledger ledger, Audits audits) {
        Books books = ledger.books();
        ZoneId zone = site.deployment().zone();
        InstantSource clock = InstantSource.system();
        Closes closes = new Closes(ledger.view());
        Calendar calendar = new Calendar(
                audits.site(), audits.cuts(), new FurthestSeq(ledger.cities(), audits.site()), closes::cuts);
        Reports reports = new Reports(audits.site(), calendar, books.currencies());
        site.parts().paymentApis.add(new ReportApi(books, reports, zone));
        site.parts().adminApis.add(new ReportApi(books, reports, zone));

        Desks desks = new Desks(
                audits.site().database(),
                () -> calendar.period(new Days(null, null, zone), Progress.UNWATCHED),
                ledger.view(),
                ledger.control(),
                new Desks.Settings(zone, books.currencies().assets(), books.channels()));
        Breaks breaks =
                new Breaks(desks, new Adjustments(books.router(), books.router(), books.commandReader()), clock);
        site.parts().adminApis.add(new ReconciliationApi(books, desks, breaks, zone));
        Supplier<List<?>> openBreaks = () ->
                breaks.open(null, site.system()).stream().map(BreakView::brief).toList();

        Payouts payouts = new Payouts(books.router(), books.router(), books.commandReader());
        Settlement settlement =
                new Settlement(ledger.view(), ledger.control(), payouts, reports, books.currencies(), clock);
        Destinations destinations = new Destinations(ledger.view(), ledger.control(), payouts);
        site.parts().adminApis.add(new SettlementApi(books, destinations, settlement, zone));
        site.parts()
                .adminApis
                .add(new CloseApi(
                        books, new Closing(closes, ledger.control(), reports, openBreaks, clock), closes, zone));
    }
}
