package dev.twinbook.finance.reconcile.match;

import dev.twinbook.finance.statement.StatementEntry;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Pairs lines and entries of one amount and about one date, where neither has another candidate. */
final class ByAmount {
    /** A weekend fits. */
    static final int MAX_DAYS_APART = 3;

    private static final Comparator<MatchItem<?>> BY_MONEY =
            Comparator.<MatchItem<?>>comparingLong(item -> item.amount).thenComparing(item -> item.currency);

    private final Matches matches;

    ByAmount(Matches matches) {
        this.matches = matches;
    }

    void match(List<MatchItem<Booking>> ours, List<MatchItem<StatementEntry>> lines) {
        List<MatchItem<Booking>> entries = ours.stream()
                .filter(entry -> !entry.done && entry.place != MatchItem.Place.FAR)
                .sorted(BY_MONEY)
                .toList();
        List<MatchItem<StatementEntry>> theirs = lines.stream()
                .filter(line -> !line.done && !line.spent)
                .sorted(BY_MONEY)
                .toList();
        for (int o = 0, t = 0; o < entries.size() && t < theirs.size(); ) {
            int order = BY_MONEY.compare(entries.get(o), theirs.get(t));
            int oursEnd = order <= 0 ? endOfRun(entries, o) : o;
            int theirsEnd = order >= 0 ? endOfRun(theirs, t) : t;
            if (order == 0) {
                pair(entries.subList(o, oursEnd), theirs.subList(t, theirsEnd), 0);
                pair(entries.subList(o, oursEnd), theirs.subList(t, theirsEnd), MAX_DAYS_APART);
            }
            o = oursEnd;
            t = theirsEnd;
        }
    }

    private static int endOfRun(List<? extends MatchItem<?>> sorted, int start) {
        int end = start + 1;
        while (end < sorted.size() && BY_MONEY.compare(sorted.get(start), sorted.get(end)) == 0) {
            end++;
        }
        return end;
    }

    private void pair(List<MatchItem<Booking>> ours, List<MatchItem<StatementEntry>> lines, int daysApart) {
        NavigableMap<Integer, List<MatchItem<Booking>>> oursByDay = byDay(ours);
        NavigableMap<Integer, List<MatchItem<StatementEntry>>> theirsByDay = byDay(lines);
        theirsByDay.forEach((day, theirs) -> {
            NavigableMap<Integer, List<MatchItem<Booking>>> near = around(oursByDay, day, daysApart);
            if (near.size() == 1
                    && around(theirsByDay, near.firstKey(), daysApart).size() == 1) {
                List<MatchItem<Booking>> entries = near.firstEntry().getValue();
                if (entries.size() == theirs.size() && areAlike(entries, theirs)) {
                    matches.add(Match.Rule.AMOUNT_AND_DATE, entries, theirs);
                }
            }
        });
    }

    /** Where nothing tells one from another on either side, there is no choice to make. */
    private static boolean areAlike(List<MatchItem<Booking>> entries, List<MatchItem<StatementEntry>> lines) {
        return lines.stream().map(line -> line.value.reference()).distinct().count() == 1
                && entries.stream()
                                .map(entry -> Arrays.asList(entry.value.reference(), entry.value.order()))
                                .distinct()
                                .count()
                        == 1;
    }

    static <T> NavigableMap<Integer, List<MatchItem<T>>> byDay(List<MatchItem<T>> items) {
        return items.stream()
                .filter(item -> !item.done)
                .collect(Collectors.groupingBy(item -> item.day, TreeMap::new, Collectors.toList()));
    }

    static <V> NavigableMap<Integer, V> around(NavigableMap<Integer, V> byDay, int day, int daysApart) {
        return byDay.subMap(day - daysApart, true, day + daysApart, true);
    }
}
