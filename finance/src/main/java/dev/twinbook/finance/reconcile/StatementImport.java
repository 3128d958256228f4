package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.statement.Statement;
import java.math.BigInteger;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Imports statements for one subject, and books what they call for. */
record StatementImport(ReconciliationSource source, ImportBooker booker, ImportOptions options) {
    /**
     * @param maxEntries how many of ours may be held in memory
     * @throws IllegalArgumentException if the statement cannot be imported; nothing is then stored
     */
    ImportResult run(
            ImportRequest request, Statement statement, @Nullable String key, long maxEntries, InstantSource clock) {
        Map<String, String> feeAccounts = booker.prepare(
                        new ImportBooker.Preparation(options.feeAccounts(), request.dryRun()))
                .byCurrency();
        ReconciliationSource.Opened opened = source.open();
        Instant now = clock.instant();
        Reconciliation reconciliation = new Reconciliation(source, opened, request, now)
                .booking(feeAccounts, options.openingBalances(), booker::suggest);
        ImportResult result = reconciliation.runFile(statement, key, maxEntries);
        Remainder before = reconciliation.remainder();
        boolean suggested = options.bookSuggested() && !before.suggestions().isEmpty();
        if (before.feesDue().isEmpty() && !suggested) {
            return result;
        }
        ImportBooker.Finished finished = request.dryRun()
                ? asIfBooked(before, suggested)
                : booker.finish(new ImportBooker.FollowUp(result.change(), suggested));
        Set<Long> stillOpen = Set.copyOf(finished.open());
        Map<Boolean, List<Break>> breaks =
                before.open().stream().collect(Collectors.partitioningBy(each -> stillOpen.contains(each.id())));
        List<Break> open = breaks.getOrDefault(true, List.of());
        List<Break> closed = breaks.getOrDefault(false, List.of());
        if (source instanceof DryRunSource memory) {
            closeInMemory(memory, closed, now);
        }
        boolean needsPerson = new Remainder(open, List.of(), List.of(), before.awaitsFinal()).needsPerson();
        return result.afterBooking(
                finished,
                needsPerson,
                BreakView.ofOpen(open, finished.suggestions(), opened, now),
                closed,
                sumOf(before.feesDue().stream().filter(fee -> !stillOpen.contains(fee.breakId()))));
    }

    private static Map<String, BigInteger> sumOf(Stream<FeeTransfer> fees) {
        Map<String, BigInteger> sums = new TreeMap<>();
        fees.forEach(fee -> fee.amounts()
                .forEach(amount -> sums.merge(fee.currency(), BigInteger.valueOf(-amount), BigInteger::add)));
        return sums;
    }

    /** Otherwise a dry run's next file would book these breaks a second time. */
    private static void closeInMemory(DryRunSource memory, List<Break> booked, Instant now) {
        StoredReconciliation stored = StoredReconciliation.open(memory);
        List<ClosedBreak> closed = booked.stream()
                .map(each -> new ClosedBreak(
                        each, ClosedBreak.How.RESOLVED, now, stored.opened().caller(), "dry run", null))
                .toList();
        stored.amendChange(stored.state().resolving(closed, List.of()), stored.booked(), stored.findings());
    }

    private static ImportBooker.Finished asIfBooked(Remainder remainder, boolean suggested) {
        Set<Long> booked = new HashSet<>();
        remainder.feesDue().forEach(fee -> booked.add(fee.breakId()));
        if (suggested) {
            remainder.suggestions().forEach(each -> booked.addAll(each.breaks()));
        }
        return new ImportBooker.Finished(
                null,
                remainder.open().stream()
                        .map(Break::id)
                        .filter(id -> !booked.contains(id))
                        .toList(),
                remainder.suggestions(),
                List.of("breaks that it would book: " + booked.size()));
    }
}
