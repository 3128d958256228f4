package dev.twinbook.finance.reconcile.match;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.StatementEntry;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives what no rule has matched its class of break. */
final class BreakClassifier {
    private record Named(String name, long amount, String currency) {}

    private final List<Break> breaks = new ArrayList<>();

    /** Marks the lines that name an entry which is matched already. */
    static void markRepeats(List<MatchItem<StatementEntry>> lines, Stream<Booking> matched) {
        List<MatchItem<StatementEntry>> left = MatchItem.left(lines);
        if (left.isEmpty()) {
            return;
        }
        ReferenceFilter mentions = new ReferenceFilter(left);
        Set<String> names = new HashSet<>();
        Set<Named> payments = new HashSet<>();
        matched.forEach(entry -> mentions.among(entry).forEach(name -> {
            names.add(name);
            payments.add(new Named(name, entry.amount(), entry.currency()));
        }));
        for (MatchItem<StatementEntry> line : left) {
            line.duplicate |= ReferenceFilter.of(line.value)
                    .anyMatch(name -> payments.contains(new Named(name, line.amount, line.currency)));
            line.spent = line.duplicate || names.contains(ByReference.folded(line.value.reference()));
        }
    }

    /** Lines and entries of one reference that disagree. */
    void addDisagreements(List<MatchItem<Booking>> ours, List<MatchItem<StatementEntry>> lines) {
        List<MatchItem<StatementEntry>> firsts =
                lines.stream().filter(line -> !line.duplicate).toList();
        ReferenceGroup.forEach(ours, firsts, StatementEntry::reference, named -> {
            ReferenceGroup all = named.without(Reversals::mayTakeBack);
            ReferenceGroup group = all.ours().size() == 1 ? all : all.due();
            if (!group.ours().isEmpty()) {
                addDisagreement(group);
            }
        });
        ReferenceGroup.forEachMentioned(ours, firsts, this::addDisagreement);
    }

    private void addDisagreement(ReferenceGroup group) {
        if (!group.inOneCurrency()) {
            add(Break.Type.CURRENCY, "the currencies differ", group);
        } else if (group.theirs().stream().allMatch(line -> line.value.kind() == EntryKind.FEE)) {
            add(Break.Type.FEE, "the fees differ", group);
        } else {
            add(Break.Type.AMOUNT, "the amounts differ", group);
        }
    }

    /** @param cutOff from when an entry may have missed the last statement */
    void addRest(List<MatchItem<Booking>> ours, List<MatchItem<StatementEntry>> lines, Instant cutOff) {
        for (MatchItem<StatementEntry> line : MatchItem.left(lines)) {
            ReferenceGroup alone = new ReferenceGroup(List.of(), List.of(line));
            if (line.duplicate) {
                add(Break.Type.DUPLICATE, "they booked it again", alone);
            } else if (line.value.kind() == EntryKind.FEE) {
                add(Break.Type.FEE, "we have not booked this fee", alone);
            } else {
                add(Break.Type.ONLY_THEIRS, "no single entry of ours fits", alone);
            }
        }
        List<MatchItem<Booking>> left =
                MatchItem.left(ours).stream().filter(MatchItem::due).toList();
        Set<Named> unmatched = left.stream()
                .filter(entry -> entry.value.reference() != null)
                .map(BreakClassifier::named)
                .collect(Collectors.toSet());
        Set<Named> matched = ours.stream()
                .filter(entry -> entry.done)
                .map(BreakClassifier::named)
                .filter(unmatched::contains)
                .collect(Collectors.toSet());
        for (MatchItem<Booking> entry : left) {
            ReferenceGroup alone = new ReferenceGroup(List.of(entry), List.of());
            if (entry.duplicate || matched.contains(named(entry))) {
                add(Break.Type.DUPLICATE, "we booked it again", alone);
            } else if (entry.value.time().isBefore(cutOff)) {
                add(Break.Type.ONLY_OURS, "no single line of theirs fits", alone);
            } else {
                add(Break.Type.TIMING, "booked at the end of the day; it waits for the next statement", alone);
            }
        }
    }

    private static Named named(MatchItem<Booking> entry) {
        return new Named(requireNonNullElse(entry.value.reference(), ""), entry.amount, entry.currency);
    }

    private void add(Break.Type type, String detail, ReferenceGroup group) {
        Map<String, BigInteger> difference = new TreeMap<>();
        group.theirs()
                .forEach(line -> difference.merge(line.currency, BigInteger.valueOf(line.amount), BigInteger::add));
        group.ours()
                .forEach(entry -> difference.merge(entry.currency, BigInteger.valueOf(-entry.amount), BigInteger::add));
        LocalDate since = LocalDate.ofEpochDay(
                group.items().mapToInt(item -> item.day).min().orElseThrow());
        Break found = new Break(
                0,
                type,
                since,
                "",
                detail,
                difference,
                MatchItem.values(group.ours()),
                MatchItem.values(group.theirs()));
        breaks.add(group.items()
                .flatMap(item -> Stream.ofNullable(item.former))
                .min(Comparator.comparingLong(Break::id))
                .map(former -> found.recorded(former.id(), former.file()))
                .orElse(found));
        group.items().forEach(item -> item.done = true);
        if (breaks.size() > Matching.MAX_BREAKS) {
            throw new IllegalArgumentException(
                    "more than " + Matching.MAX_BREAKS
                            + " breaks would be open, so nothing was imported; is this the statement of that account or channel?");
        }
    }

    List<Break> all() {
        return breaks;
    }
}
