package dev.twinbook.finance.reconcile.match;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.StatementEntry;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** One run of the rules over new lines, new entries and what the open breaks hold. It does no I/O of its own. */
public final class Matching {
    public static final int MAX_BREAKS = 100_000;

    /** Finds entries by their names, among those that the run was not given. */
    public interface Search {
        /** @param matched gets those that an earlier run has taken */
        void find(List<String> names, Consumer<Booking> free, Consumer<Booking> matched);
    }

    /**
     * @param breaks each with the id of the oldest break that it continues, if any
     * @param drawnIn the entries outside the statements' days that a line took
     * @param converted the lines that count in their original currency, and not in the one in which they were settled
     */
    public record Outcome(List<Break> breaks, List<Booking> drawnIn, List<StatementEntry> converted, Matches matches) {}

    private final ZoneId zone;
    private final FeeLines feeLines;
    private final List<MatchItem<Booking>> ours = new ArrayList<>();
    private final List<MatchItem<StatementEntry>> lines = new ArrayList<>();
    private final List<Booking> matchedEarlier = new ArrayList<>();
    private final Matches matches = new Matches();
    private final ByReference byReference = new ByReference(matches);
    private final ByAmount byAmount = new ByAmount(matches);
    private final ConvertedLines converted = new ConvertedLines();

    /** @param zone of the statement's dates */
    public Matching(ZoneId zone, FeeLines feeLines) {
        this.feeLines = feeLines;
        this.zone = zone;
    }

    public void reopen(Break open) {
        open.ours().forEach(entry -> ours.add(from(open, MatchItem.of(entry, zone, MatchItem.Place.DUE))));
        open.theirs().forEach(line -> lines.add(from(open, MatchItem.of(line))));
    }

    private static <T> MatchItem<T> from(Break open, MatchItem<T> item) {
        item.former = open;
        item.duplicate = open.type() == Break.Type.DUPLICATE;
        return item;
    }

    public void addLine(StatementEntry line) {
        MatchItem<StatementEntry> item = MatchItem.of(line);
        item.fee = line.fee();
        // No entry of ours is of nothing.
        item.done = line.amount() == 0;
        lines.add(item);
    }

    /** An entry that must be explained. */
    public void addDue(Booking entry) {
        ours.add(MatchItem.of(entry, zone, MatchItem.Place.DUE));
    }

    /** An entry just outside the statements' days, which may explain a line. */
    public void addNear(Booking entry) {
        ours.add(MatchItem.of(entry, zone, MatchItem.Place.NEAR));
    }

    public void addMatched(Booking entry) {
        matchedEarlier.add(entry);
    }

    /**
     * @param cutOff from when an entry may have missed the last statement
     * @throws IllegalArgumentException if it finds too many breaks
     */
    public Outcome run(Search search, Instant cutOff) {
        ours.sort(Comparator.comparing(entry -> entry.place));
        byReference.match(ours, lines);
        matchConverted();
        OwnTransfers.cancel(ours);
        int given = ours.size();
        search.find(namesLeft(), entry -> ours.add(MatchItem.of(entry, zone, MatchItem.Place.FAR)), this::addMatched);
        byReference.match(ours.subList(given, ours.size()), lines);
        matchConverted();
        matchDetails(parts -> byReference.match(ours, parts));
        matchGroups(lines, StatementEntry::reference);
        // A chargeback and its fee are one entry of ours, although the dispute's reversal has their reference too.
        matchGroups(
                MatchItem.left(lines).stream()
                        .filter(line -> line.amount < 0
                                && (line.value.kind() == EntryKind.FEE
                                        || Reversals.kindOf(line.value).isPresent()))
                        .toList(),
                StatementEntry::reference);
        matchGroups(
                lines.stream()
                        .filter(line ->
                                line.value.kind() != EntryKind.PAYOUT && line.value.kind() != EntryKind.RETURNED_PAYOUT)
                        .toList(),
                StatementEntry::payout);
        byReference.matchDescriptions(ours, lines);
        BreakClassifier.markRepeats(
                lines,
                Stream.concat(
                        matchedEarlier.stream(),
                        ours.stream().filter(entry -> entry.done).map(entry -> entry.value)));

        List<MatchItem<StatementEntry>> fees = feeLines.asLines(ours, lines);
        byReference.match(ours, fees);
        lines.addAll(fees);

        BreakClassifier differences = new BreakClassifier();
        differences.addDisagreements(ours, lines);
        byAmount.match(ours, lines);
        matchDetails(parts -> byAmount.match(ours, parts));
        BatchMatcher.find(lines, ours, (line, entries) -> matches.add(Match.Rule.BATCH, entries, List.of(line)));
        BatchMatcher.find(ours, lines, (entry, theirs) -> matches.add(Match.Rule.BATCH, List.of(entry), theirs));
        feeLines.divide(lines);
        differences.addRest(ours, lines, cutOff);
        List<Booking> drawnIn = MatchItem.values(
                ours.stream().filter(entry -> entry.done && !entry.due()).toList());
        return new Outcome(differences.all(), drawnIn, converted.replaced(), matches);
    }

    private void matchConverted() {
        List<MatchItem<StatementEntry>> originals = converted.replace(
                lines, Stream.concat(ours.stream().map(entry -> entry.value), matchedEarlier.stream()));
        byReference.match(ours, originals);
        lines.addAll(originals);
    }

    private List<String> namesLeft() {
        return MatchItem.left(lines).stream()
                .flatMap(line -> Stream.concat(Stream.of(line.value), line.value.details().stream()))
                .flatMap(line -> ByReference.names(line).stream())
                .distinct()
                .toList();
    }

    private void matchGroups(List<MatchItem<StatementEntry>> among, Function<StatementEntry, String> nameOfLine) {
        ReferenceGroup.forEach(ours, among, nameOfLine, group -> {
            if (!group.due().matchWhole(matches)) {
                group.without(Reversals::isDisputeOf).matchWhole(matches);
            }
        });
    }

    /** A line gives way to its details once the rule matches one of them. */
    private void matchDetails(Consumer<List<MatchItem<StatementEntry>>> rule) {
        Map<MatchItem<StatementEntry>, List<MatchItem<StatementEntry>>> parts = new LinkedHashMap<>();
        for (MatchItem<StatementEntry> line : MatchItem.left(lines)) {
            if (!line.spent && !line.value.details().isEmpty()) {
                parts.put(line, line.value.details().stream().map(MatchItem::of).toList());
            }
        }
        rule.accept(parts.values().stream().flatMap(List::stream).toList());
        parts.forEach((whole, details) -> {
            if (details.stream().anyMatch(detail -> detail.done)) {
                whole.done = true;
                whole.account = details.stream()
                        .filter(detail -> detail.done)
                        .findFirst()
                        .orElseThrow()
                        .account;
                details.forEach(detail -> detail.former = whole.former);
                lines.addAll(details);
            }
        });
    }
}
