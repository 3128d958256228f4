package dev.twinbook.finance.reconcile.match;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.StatementEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The unmatched lines and entries that share a reference. */
record ReferenceGroup(List<MatchItem<Booking>> ours, List<MatchItem<StatementEntry>> theirs) {
    /** Passes on each group, by each name of ours in turn. What the visitor marks as done is in no later group. */
    static void forEach(
            List<MatchItem<Booking>> ours,
            List<MatchItem<StatementEntry>> lines,
            Function<StatementEntry, String> nameOfLine,
            Consumer<ReferenceGroup> visitor) {
        Set<String> named = MatchItem.left(lines).stream()
                .map(line -> ByReference.folded(nameOfLine.apply(line.value)))
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toSet());
        for (int i = 0; i < Booking.NAMES.size() && !named.isEmpty(); i++) {
            Map<String, ReferenceGroup> groups = new LinkedHashMap<>();
            for (MatchItem<Booking> entry : MatchItem.left(ours)) {
                String name = ByReference.folded(
                        requireNonNullElse(Booking.NAMES.get(i).apply(entry.value), ""));
                if (named.contains(name)) {
                    groups.computeIfAbsent(name, unused -> new ReferenceGroup(new ArrayList<>(1), new ArrayList<>(1)))
                            .ours
                            .add(entry);
                }
            }
            for (MatchItem<StatementEntry> line :
                    groups.isEmpty() ? List.<MatchItem<StatementEntry>>of() : MatchItem.left(lines)) {
                ReferenceGroup group = groups.get(ByReference.folded(nameOfLine.apply(line.value)));
                if (group != null) {
                    group.theirs.add(line);
                }
            }
            groups.values().stream().filter(group -> !group.theirs.isEmpty()).forEach(visitor);
        }
    }

    /**
     * Passes on each line that mentions just one entry of its direction, which no other line mentions. A batch may name
     * only its first payment, so one with details is left out.
     */
    static void forEachMentioned(
            List<MatchItem<Booking>> ours, List<MatchItem<StatementEntry>> lines, Consumer<ReferenceGroup> visitor) {
        record Key(String name, boolean moneyIn) {}
        List<MatchItem<StatementEntry>> left = MatchItem.left(lines).stream()
                .filter(line -> line.value.details().isEmpty())
                .toList();
        ReferenceFilter mentions = new ReferenceFilter(left);
        Map<Key, List<MatchItem<Booking>>> byName = new HashMap<>();
        MatchItem.left(ours).stream()
                .filter(MatchItem::due)
                .forEach(entry -> mentions.among(entry.value)
                        .forEach(name -> byName.computeIfAbsent(
                                        new Key(name, entry.amount > 0), unused -> new ArrayList<>(1))
                                .add(entry)));
        Map<MatchItem<Booking>, List<MatchItem<StatementEntry>>> claims = new LinkedHashMap<>();
        for (MatchItem<StatementEntry> line : left) {
            List<MatchItem<Booking>> named = ReferenceFilter.of(line.value)
                    .flatMap(name -> byName.getOrDefault(new Key(name, line.amount > 0), List.of()).stream()
                            .limit(2))
                    .distinct()
                    .toList();
            if (named.size() == 1) {
                claims.computeIfAbsent(named.get(0), unused -> new ArrayList<>(1))
                        .add(line);
            }
        }
        claims.forEach((entry, theirs) -> {
            if (theirs.size() == 1) {
                visitor.accept(new ReferenceGroup(List.of(entry), theirs));
            }
        });
    }

    /** Without the entries outside the statements' days, which may reuse the reference. */
    ReferenceGroup due() {
        return new ReferenceGroup(ours.stream().filter(MatchItem::due).toList(), theirs);
    }

    /** Without the entries that are no counterpart of its first payment. */
    ReferenceGroup without(BiPredicate<MatchItem<StatementEntry>, MatchItem<Booking>> unrelated) {
        MatchItem<StatementEntry> payment = theirs.stream()
                .filter(line -> line.value.kind() != EntryKind.FEE)
                .findFirst()
                .orElse(theirs.get(0));
        return new ReferenceGroup(
                ours.stream().filter(entry -> !unrelated.test(payment, entry)).toList(), theirs);
    }

    Stream<MatchItem<?>> items() {
        return Stream.concat(ours.stream(), theirs.stream());
    }

    boolean inOneCurrency() {
        return items().map(item -> item.currency).distinct().count() == 1;
    }

    /** Matches it if both sides add up to the same, gross or net of fees. */
    boolean matchWhole(Matches matches) {
        if (ours.isEmpty() || !inOneCurrency()) {
            return false;
        }
        if (!MatchItem.sum(ours).equals(MatchItem.sum(theirs))) {
            if (!MatchItem.sum(ours).equals(MatchItem.sum(theirs, line -> line.amount - line.fee))) {
                return false;
            }
            theirs.forEach(line -> line.fee = 0);
        }
        matches.add(Match.Rule.BATCH, ours, theirs);
        return true;
    }
}
