package dev.twinbook.finance.rates;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Exchange rates by day. A rate holds until the next one. */
public final class Rates {
    /** A currency that is marked as not quoted for longer than this has lost its rate. */
    private static final int MAX_UNQUOTED_DAYS = 31;

    private record Pair(String from, String to) {}

    private final Map<Pair, NavigableMap<LocalDate, BigDecimal>> quotes = new HashMap<>();
    private final Map<Pair, NavigableSet<LocalDate>> unquotedDays = new HashMap<>();
    private final Map<String, SortedSet<String>> quotedAgainst = new HashMap<>();

    Rates() {}

    /** @return the rate that the pair already had on that day, which stays */
    @Nullable
    BigDecimal add(LocalDate day, String from, String to, BigDecimal rate) {
        quotedAgainst.computeIfAbsent(from, currency -> new TreeSet<>()).add(to);
        quotedAgainst.computeIfAbsent(to, currency -> new TreeSet<>()).add(from);
        return quotes.computeIfAbsent(new Pair(from, to), pair -> new TreeMap<>())
                .putIfAbsent(day, rate);
    }

    void addUnquoted(LocalDate day, String from, String to) {
        unquotedDays
                .computeIfAbsent(new Pair(from, to), pair -> new TreeSet<>())
                .add(day);
    }

    boolean isEmpty() {
        return quotes.isEmpty();
    }

    /**
     * The latest rate up to a day. Among equally late ones a direct rate comes first, then an inverse one, and then one
     * through a third currency.
     *
     * @throws IllegalArgumentException if there is none
     */
    public Rate on(LocalDate day, String from, String to) {
        if (from.equals(to)) {
            return new Rate(day, BigDecimal.ONE, BigDecimal.ONE);
        }
        Set<String> thirds = quotedAgainst.getOrDefault(from, Collections.emptySortedSet());
        Stream<Rate> crossRates = thirds.stream()
                .flatMap(third -> eitherWay(day, from, third)
                        .flatMap(first -> eitherWay(day, third, to).map(first::times)));
        return Stream.concat(eitherWay(day, from, to), crossRates)
                .sorted(Comparator.comparing(Rate::day).reversed())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "the rates file has no rate from " + from + " to " + to + " for " + day));
    }

    private Stream<Rate> eitherWay(LocalDate day, String from, String to) {
        return Stream.concat(
                latest(day, new Pair(from, to)).stream(), latest(day, new Pair(to, from)).map(Rate::inverse).stream());
    }

    private Optional<Rate> latest(LocalDate day, Pair pair) {
        LocalDate unquoted =
                unquotedDays.getOrDefault(pair, Collections.emptyNavigableSet()).floor(day);
        return Optional.ofNullable(quotes.get(pair))
                .map(byDay -> byDay.floorEntry(day))
                .filter(quote ->
                        unquoted == null || !unquoted.isAfter(quote.getKey().plusDays(MAX_UNQUOTED_DAYS)))
                .map(quote -> new Rate(quote.getKey(), quote.getValue(), BigDecimal.ONE));
    }
}
