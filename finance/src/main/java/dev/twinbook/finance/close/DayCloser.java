package dev.twinbook.finance.close;

import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.Reports;
import dev.twinbook.finance.report.sheet.DateBasis;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.runtime.job.Progress;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Closes a day. */
public final class DayCloser {
    /** Every node keeps every close in memory. */
    private static final int MAX_BREAKS_LISTED = 200;

    private final ClosedDays closes;
    private final ControlWriter control;
    private final Reports reports;
    private final Supplier<List<?>> openBreaks;
    private final InstantSource clock;

    public DayCloser(
            ClosedDays closes,
            ControlWriter control,
            Reports reports,
            Supplier<List<?>> openBreaks,
            InstantSource clock) {
        this.closes = closes;
        this.control = control;
        this.reports = reports;
        this.openBreaks = openBreaks;
        this.clock = clock;
    }

    /**
     * @return the day's record, which is the first one if it was closed before
     * @throws IllegalArgumentException if the day has not ended
     */
    public ClosedDay close(Caller caller, LocalDate day, ZoneId zone, Progress progress) {
        return closes.find(day, zone).orElseGet(() -> {
            ClosedDay close = draw(caller, day, zone, progress);
            return control.update(
                            caller,
                            ClosedDays.key(day, zone),
                            ClosedDay.class,
                            stored -> stored.or(() -> Optional.of(close)))
                    .orElseThrow();
        });
    }

    private ClosedDay draw(Caller caller, LocalDate day, ZoneId zone, Progress progress) {
        Days days = Days.of(day, zone);
        Instant end = days.end().orElseThrow();
        if (clock.instant().isBefore(end)) {
            throw new IllegalArgumentException(day + " has not ended in " + zone + "; it ends at " + end);
        }
        ClosingFigures figures = ClosingFigures.of(reports, days, DateBasis.BOOKED, progress);
        List<?> breaks = openBreaks.get();
        return new ClosedDay(
                day,
                zone,
                clock.instant(),
                caller.origin().token(),
                figures.period().start().ofBooks(),
                figures.period().end().ofBooks(),
                figures.totals(),
                figures.settlement(),
                breaks.size(),
                ClosingFigures.tree(breaks.stream().limit(MAX_BREAKS_LISTED).toList()));
    }
}
