package dev.twinbook.finance.close;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.Reports;
import dev.twinbook.finance.report.sheet.DateBasis;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.PeriodLock;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.LockBooks;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.schemas.reply.Reply;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Closes a month: locks every Set up to its end, and only then takes its figures.
 *
 * @param zone the ledger's
 * @param chart gives the chart of accounts to record
 */
public record MonthCloser(
        ControlView view,
        ControlWriter control,
        CommandSender sender,
        Reports reports,
        Supplier<Optional<JsonNode>> chart,
        ZoneId zone,
        InstantSource clock) {
    static final String KEY = "closed-month/";
    private static final Duration LOCK_TIMEOUT = Duration.ofSeconds(10);

    /** By month. */
    public List<ClosedMonth> all() {
        view.refresh();
        return view.list(KEY, ClosedMonth.class);
    }

    /**
     * @return the month's record, which is the first one if it was closed before
     * @throws IllegalArgumentException if the month has not ended
     * @throws UnavailableException if a Set could not be locked; the others stay locked
     */
    public ClosedMonth close(Caller caller, YearMonth month, Progress progress) {
        Days days = Days.of(month, zone);
        Instant end = days.end().orElseThrow();
        if (clock.instant().isBefore(end)) {
            throw new IllegalArgumentException(month + " has not ended in " + zone + "; it ends at " + end);
        }
        // The control Set comes first: a Set that is added after the list below is read finds the lock there.
        new PeriodLock(month.atEndOfMonth()).store(control, caller);
        lockEverySet(caller, month.atEndOfMonth(), progress);
        return view.get(KEY + month, ClosedMonth.class).orElseGet(() -> {
            ClosingFigures figures = ClosingFigures.of(reports, days, DateBasis.EFFECTIVE, progress);
            ClosedMonth closed = new ClosedMonth(
                    month.toString(),
                    zone,
                    clock.instant(),
                    caller.origin().token(),
                    reports.calendar().statedCut(figures.period()).ofBooks(),
                    figures.totals(),
                    figures.settlement(),
                    chart.get().orElse(null));
            return control.update(
                            caller, KEY + month, ClosedMonth.class, stored -> stored.or(() -> Optional.of(closed)))
                    .orElseThrow();
        });
    }

    private void lockEverySet(Caller caller, LocalDate through, Progress progress) {
        List<SetSpec> sets = SetDirectory.listedIn(view.setting(SetDirectory.KEY));
        Map<String, CompletableFuture<List<Reply>>> unlocked = new TreeMap<>();
        sets.forEach(set -> unlocked.put(set.name(), new CompletableFuture<>()));
        boolean locked = Waiting.until(LOCK_TIMEOUT, () -> {
            progress.at("locking the Sets", sets.size() - unlocked.size(), sets.size());
            unlocked.replaceAll((set, earlier) -> sender.send(caller, List.of(LockBooks.command(set, through))));
            unlocked.values()
                    .removeIf(replies -> LockBooks.isLocked(replies.join().get(0)));
            return unlocked.isEmpty();
        });
        if (!locked) {
            throw new UnavailableException("the month is not closed, since these Sets could not be locked: "
                    + String.join(", ", unlocked.keySet()) + ". See 'twinbook status', and close it again");
        }
    }
}
