package dev.twinbook.finance.reconcile.match;

import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the many items that one payout or batch without a reference stands for: all that is left of some days in a row,
 * or any of a few. Among more, some would add up by chance.
 */
final class BatchMatcher<M> {
    private static final int MAX_TO_CHOOSE_FROM = 8;

    /** Items, in pieces that are not copied. */
    private record Candidate<M>(BigInteger sum, List<List<MatchItem<M>>> pieces) {
        List<MatchItem<M>> items() {
            return pieces.stream().flatMap(List::stream).toList();
        }
    }

    private final NavigableMap<Integer, List<MatchItem<M>>> many;
    private final Map<Integer, Map<BigInteger, List<Candidate<M>>>> candidatesByDay = new HashMap<>();

    private BatchMatcher(List<MatchItem<M>> many) {
        this.many = ByAmount.byDay(many);
    }

    /** Passes on each item that exactly one set of the others adds up to, unless another item claims a part of that set. */
    static <O, M> void find(
            List<MatchItem<O>> ones, List<MatchItem<M>> others, BiConsumer<MatchItem<O>, List<MatchItem<M>>> found) {
        Map<String, List<MatchItem<M>>> byCurrency = free(others).collect(Collectors.groupingBy(item -> item.currency));
        free(ones)
                .collect(Collectors.groupingBy(item -> item.currency))
                .forEach((currency, wholes) ->
                        new BatchMatcher<>(byCurrency.getOrDefault(currency, List.of())).find(wholes, found));
    }

    private static <T> Stream<MatchItem<T>> free(List<MatchItem<T>> items) {
        return items.stream().filter(item -> !item.done && !item.spent && item.due());
    }

    private <O> void find(List<MatchItem<O>> wholes, BiConsumer<MatchItem<O>, List<MatchItem<M>>> found) {
        Map<MatchItem<O>, List<MatchItem<M>>> sole = new LinkedHashMap<>();
        Map<MatchItem<M>, MatchItem<O>> claimant = new HashMap<>();
        Set<MatchItem<O>> contested = new HashSet<>();
        for (MatchItem<O> whole : wholes) {
            List<Set<MatchItem<M>>> ways = candidatesByDay
                    .computeIfAbsent(whole.day, this::candidates)
                    .getOrDefault(BigInteger.valueOf(whole.amount), List.of())
                    .stream()
                    .<Set<MatchItem<M>>>map(candidate -> new LinkedHashSet<>(candidate.items()))
                    .distinct()
                    .toList();
            if (ways.size() == 1 && ways.get(0).size() > 1) {
                sole.put(whole, List.copyOf(ways.get(0)));
            }
            ways.stream().flatMap(Set::stream).forEach(part -> {
                MatchItem<O> earlier = claimant.putIfAbsent(part, whole);
                if (earlier != null && !earlier.equals(whole)) {
                    contested.addAll(List.of(earlier, whole));
                }
            });
        }
        sole.keySet().removeAll(contested);
        sole.forEach(found);
    }

    private Map<BigInteger, List<Candidate<M>>> candidates(int day) {
        List<List<MatchItem<M>>> days =
                List.copyOf(ByAmount.around(many, day, ByAmount.MAX_DAYS_APART).values());
        List<Candidate<M>> all = new ArrayList<>();
        addRuns(days, item -> true, all);
        addRuns(days, item -> item.amount > 0, all);
        addRuns(days, item -> item.amount < 0, all);
        addChoices(days, item -> item.amount > 0, all);
        addChoices(days, item -> item.amount < 0, all);
        return all.stream().collect(Collectors.groupingBy(Candidate::sum));
    }

    private void addRuns(List<List<MatchItem<M>>> days, Predicate<MatchItem<M>> wanted, List<Candidate<M>> all) {
        List<List<MatchItem<M>>> pieces =
                days.stream().map(day -> day.stream().filter(wanted).toList()).toList();
        List<BigInteger> sums = pieces.stream().map(MatchItem::sum).toList();
        for (int first = 0; first < pieces.size(); first++) {
            BigInteger sum = ZERO;
            for (int last = first; last < pieces.size(); last++) {
                sum = sum.add(sums.get(last));
                all.add(new Candidate<>(sum, pieces.subList(first, last + 1)));
            }
        }
    }

    private void addChoices(List<List<MatchItem<M>>> days, Predicate<MatchItem<M>> wanted, List<Candidate<M>> all) {
        List<MatchItem<M>> few = days.stream()
                .flatMap(List::stream)
                .filter(wanted)
                .limit(MAX_TO_CHOOSE_FROM + 1)
                .toList();
        for (int bits = 1; few.size() <= MAX_TO_CHOOSE_FROM && bits < 1 << few.size(); bits++) {
            List<MatchItem<M>> chosen = new ArrayList<>();
            for (int i = 0; i < few.size(); i++) {
                if ((bits & (1 << i)) != 0) {
                    chosen.add(few.get(i));
                }
            }
            all.add(new Candidate<>(MatchItem.sum(chosen), List.of(chosen)));
        }
    }
}
