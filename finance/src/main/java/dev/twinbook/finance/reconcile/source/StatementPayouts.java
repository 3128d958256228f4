package dev.twinbook.finance.reconcile.source;

import dev.twinbook.ledger.rules.Caller;
import java.time.LocalDate;
import java.util.List;

/** Books what a statement says of the payouts of a channel that pays by file. */
public interface StatementPayouts {
    /** @param ids the words of the line that may be a payout's or a file's id */
    record Line(List<String> ids, long amount, String currency, LocalDate date) {}

    record Request(List<Line> lines, boolean dryRun) {}

    /** @param unbooked whether the books lacked what the line says of it */
    record NamedPayout(String step, long amount, boolean unbooked) {}

    /** The payouts that one line pays or returns; mostly one or none. */
    record Found(List<NamedPayout> payouts) {}

    /** @return one for each line */
    List<Found> book(Caller caller, Request request);
}
