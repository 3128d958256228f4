package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.source.Attachment;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one subject's statements. Each change stores it anew, as an attachment.
 *
 * @param coverage null before the first statement
 * @param tallies by currency
 * @param closed the latest, newest first; earlier books hold the rest
 * @param adjustments the ids of adjusting commands, and of their reversals, whose entries no statement has covered yet
 * @param change what made this book of the previous one
 */
record ReconciliationState(
        @Nullable Coverage coverage,
        Map<String, StatementSums> tallies,
        List<Import> imports,
        List<Break> open,
        List<ClosedBreak> closed,
        Set<String> adjustments,
        long lastBreak,
        String change,
        @Nullable Attachment previous) {
    static final ReconciliationState EMPTY =
            new ReconciliationState(null, Map.of(), List.of(), List.of(), List.of(), Set.of(), 0, "", null);

    private static final int MAX_CLOSED = 1_000;

    /** @param lines its {@link ImportedLines} */
    record Import(String file, LocalDate from, LocalDate to, Instant time, String by, Attachment lines) {}

    ReconciliationState withImports(List<Import> all) {
        return new ReconciliationState(coverage, tallies, all, open, closed, adjustments, lastBreak, change, previous);
    }

    /** As the latest book again. A break's id is never used twice, since adjusting commands are named by it. */
    ReconciliationState restored(Set<String> booked, long latestBreak) {
        return new ReconciliationState(coverage, tallies, imports, open, closed, booked, latestBreak, change, previous);
    }

    /** As if these breaks had not been resolved, and following the book {@code before}. */
    ReconciliationState reopening(List<Break> resolved, Set<String> booked, Attachment before) {
        Map<String, StatementSums> sums = talliesCopy();
        for (Break each : resolved) {
            each.difference()
                    .forEach((currency, amount) ->
                            StatementSums.of(currency, sums).resolve(each.atOpening(), amount.negate()));
        }
        Set<Long> ids = resolved.stream().map(Break::id).collect(Collectors.toSet());
        return new ReconciliationState(
                coverage,
                sums,
                imports,
                Stream.concat(open.stream(), resolved.stream())
                        .sorted(Comparator.comparingLong(Break::id))
                        .toList(),
                closed.stream().filter(each -> !ids.contains(each.was().id())).toList(),
                booked,
                lastBreak,
                change,
                before);
    }

    Map<Long, Break> openById() {
        Map<Long, Break> byId = new LinkedHashMap<>();
        open.forEach(each -> byId.put(each.id(), each));
        return byId;
    }

    /** @param commands the ids of those that have booked the differences, whose entries need no line */
    ReconciliationState resolving(List<ClosedBreak> resolved, List<String> commands) {
        Map<String, StatementSums> sums = talliesCopy();
        Map<Long, Break> left = openById();
        for (ClosedBreak each : resolved) {
            left.remove(each.was().id());
            each.was()
                    .difference()
                    .forEach((currency, amount) ->
                            StatementSums.of(currency, sums).resolve(each.was().atOpening(), amount));
        }
        Set<String> booked = new TreeSet<>(adjustments);
        booked.addAll(commands);
        return new ReconciliationState(
                coverage,
                sums,
                imports,
                List.copyOf(left.values()),
                closedWith(resolved),
                booked,
                lastBreak,
                change,
                previous);
    }

    /** As a change of its own, which follows the book {@code before}. */
    ReconciliationState asChange(String description, @Nullable Attachment before) {
        return new ReconciliationState(
                coverage, tallies, imports, open, closed, adjustments, lastBreak, description, before);
    }

    List<ClosedBreak> closedWith(List<ClosedBreak> more) {
        return Stream.concat(more.stream(), closed.stream()).limit(MAX_CLOSED).toList();
    }

    Map<String, StatementSums> talliesCopy() {
        Map<String, StatementSums> sums = new TreeMap<>();
        tallies.forEach((currency, each) -> sums.put(currency, each.copy()));
        return sums;
    }
}
