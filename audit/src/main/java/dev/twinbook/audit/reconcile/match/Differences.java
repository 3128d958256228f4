package dev.twinbook.audit.reconcile.match;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.audit.statement.Entry;
import dev.twinbook.audit.statement.Kind;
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
final class Differences {
    private record Named(String name, long amount, String currency) {}

    private final List<Break> breaks = new ArrayList<>();

    /** Marks the lines that name an entry which is matched already. */
    static void markRepeats(List<Item<Entry>> lines, Stream<Booking> matched) {
        List<Item<Entry>> left = Item.left(lines);
        if (left.isEmpty()) {
            return;
        }
        Mentions mentions = new Mentions(left);
        Set<String> names = new HashSet<>();
        Set<Named> payments = new HashSet<>();
        matched.forEach(entry -> mentions.among(entry).forEach(name -> {
            names.add(name);
            payments.add(new Named(name, entry.amount(), entry.currency()));
        }));
        for (Item<Entry> line : left) {
            line.duplicate |= Mentions.of(line.value)
                    .anyMatch(name -> payments.contains(new Named(name, line.amount, line.currency)));
            line.spent = line.duplicate || names.contains(ByReference.folded(line.value.reference()));
        }
    }

    /** Lines and entries of one reference that disagree. */
    void addDisagreements(List<Item<Booking>> ours, List<Item<Entry>> lines) {
        List<Item<Entry>> firsts =
                lines.stream().filter(line -> !line.duplicate).toList();
        Group.forEach(ours, firsts, Entry::reference, all -> {
            Group group = all.ours().size() == 1 ? all : all.due();
            if (!group.ours().isEmpty()) {
                addDisagreement(group);
            }
        });
        Group.forEachMentioned(ours, firsts, this::addDisagreement);
    }

    private void addDisagreement(Group group) {
        if (!group.inOneCurrency()) {
            add(Break.Type.CURRENCY, "the currencies differ", group);
        } else if (group.theirs().stream().allMatch(line -> line.value.kind() == Kind.FEE)) {
            add(Break.Type.FEE, "the fees differ", group);
        } else {
            add(Break.Type.AMOUNT, "the amounts differ", group);
        }
    }

    /** @param cutOff from when an entry may have missed the last statement */
    void addRest(List<Item<Booking>> ours, List<Item<Entry>> lines, Instant cutOff) {
        for (Item<Entry> line : Item.left(lines)) {
            Group alone = new Group(List.of(), List.of(line));
            if (line.duplicate) {
                add(Break.Type.DUPLICATE, "they booked it again", alone);
            } else if (line.value.kind() == Kind.FEE) {
                add(Break.Type.FEE, "we have not booked this fee", alone);
            } else {
                add(Break.Type.ONLY_THEIRS, "no single entry of ours fits", alone);
            }
        }
        List<Item<Booking>> left = Item.left(ours).stream().filter(Item::due).toList();
        Set<Named> unmatched = left.stream()
                .filter(entry -> entry.value.reference() != null)
                .map(Differences::named)
                .collect(Collectors.toSet());
        Set<Named> matched = ours.stream()
                .filter(entry -> entry.done)
                .map(Differences::named)
                .filter(unmatched::contains)
                .collect(Collectors.toSet());
        for (Item<Booking> entry : left) {
            Group alone = new Group(List.of(entry), List.of());
            if (entry.duplicate || matched.contains(named(entry))) {
                add(Break.Type.DUPLICATE, "we booked it again", alone);
            } else if (entry.value.time().isBefore(cutOff)) {
                add(Break.Type.ONLY_OURS, "no single line of theirs fits", alone);
            } else {
                add(Break.Type.TIMING, "booked at the end of the day; it waits for the next statement", alone);
            }
        }
    }

    private static Named named(Item<Booking> entry) {
        return new Named(requireNonNullElse(entry.value.reference(), ""), entry.amount, entry.currency);
    }

    private void add(Break.Type type, String detail, Group group) {
        Map<String, BigInteger> difference = new TreeMap<>();
        group.theirs()
                .forEach(line -> difference.merge(line.currency, BigInteger.valueOf(line.amount), BigInteger::add));
        group.ours()
                .forEach(entry -> difference.merge(entry.currency, BigInteger.valueOf(-entry.amount), BigInteger::add));
        LocalDate since = LocalDate.ofEpochDay(
                group.items().mapToInt(item -> item.day).min().orElseThrow());
        Break found = new Break(
                0, type, since, "", detail, difference, Item.values(group.ours()), Item.values(group.theirs()));
        breaks.add(group.items()
                .flatMap(item -> Stream.ofNullable(item.former))
                .min(Comparator.comparingLong(Break::id))
                .map(former -> found.recorded(former.id(), former.file()))
                .orElse(found));
        group.items().forEach(item -> item.done = true);
        if (breaks.size() > Matching.MOST_BREAKS) {
            throw new IllegalArgumentException(
                    "more than " + Matching.MOST_BREAKS
                            + " breaks would be open, so nothing was imported; is this the statement of that account or channel?");
        }
    }

    List<Break> all() {
        return breaks;
    }
}
