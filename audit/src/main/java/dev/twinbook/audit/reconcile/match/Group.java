package dev.twinbook.audit.reconcile.match;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.audit.statement.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The unmatched lines and entries that share a reference. */
record Group(List<Item<Booking>> ours, List<Item<Entry>> theirs) {
    /** Passes on each group, by each name of ours in turn. What the visitor marks as done is in no later group. */
    static void forEach(
            List<Item<Booking>> ours,
            List<Item<Entry>> lines,
            Function<Entry, String> nameOfLine,
            Consumer<Group> visitor) {
        Set<String> named = Item.left(lines).stream()
                .map(line -> ByReference.folded(nameOfLine.apply(line.value)))
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toSet());
        for (int i = 0; i < Booking.NAMES.size() && !named.isEmpty(); i++) {
            Map<String, Group> groups = new LinkedHashMap<>();
            for (Item<Booking> entry : Item.left(ours)) {
                String name = ByReference.folded(
                        requireNonNullElse(Booking.NAMES.get(i).apply(entry.value), ""));
                if (named.contains(name)) {
                    groups.computeIfAbsent(name, unused -> new Group(new ArrayList<>(1), new ArrayList<>(1)))
                            .ours
                            .add(entry);
                }
            }
            for (Item<Entry> line : groups.isEmpty() ? List.<Item<Entry>>of() : Item.left(lines)) {
                Group group = groups.get(ByReference.folded(nameOfLine.apply(line.value)));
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
    static void forEachMentioned(List<Item<Booking>> ours, List<Item<Entry>> lines, Consumer<Group> visitor) {
        record Key(String name, boolean moneyIn) {}
        List<Item<Entry>> left = Item.left(lines).stream()
                .filter(line -> line.value.details().isEmpty())
                .toList();
        Mentions mentions = new Mentions(left);
        Map<Key, List<Item<Booking>>> byName = new HashMap<>();
        Item.left(ours).stream()
                .filter(Item::due)
                .forEach(entry -> mentions.among(entry.value)
                        .forEach(name -> byName.computeIfAbsent(
                                        new Key(name, entry.amount > 0), unused -> new ArrayList<>(1))
                                .add(entry)));
        Map<Item<Booking>, List<Item<Entry>>> claims = new LinkedHashMap<>();
        for (Item<Entry> line : left) {
            List<Item<Booking>> named = Mentions.of(line.value)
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
                visitor.accept(new Group(List.of(entry), theirs));
            }
        });
    }

    /** Without the entries outside the statements' days, which may reuse the reference. */
    Group due() {
        return new Group(ours.stream().filter(Item::due).toList(), theirs);
    }

    Stream<Item<?>> items() {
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
        if (!Item.sum(ours).equals(Item.sum(theirs))) {
            if (!Item.sum(ours).equals(Item.sum(theirs, line -> line.amount - line.fee))) {
                return false;
            }
            theirs.forEach(line -> line.fee = 0);
        }
        matches.add(Match.Rule.BATCH, ours, theirs);
        return true;
    }
}
