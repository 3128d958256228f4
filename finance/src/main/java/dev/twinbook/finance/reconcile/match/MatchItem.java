package dev.twinbook.finance.reconcile.match;

import static java.math.BigInteger.ZERO;

import dev.twinbook.finance.statement.StatementEntry;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A line of theirs or an entry of ours, while it is being matched. */
final class MatchItem<T> {
    /** Where an entry of ours lies. */
    enum Place {
        /** In the days that the statements cover, so it must be explained. */
        DUE,
        /** Minutes outside them. */
        NEAR,
        /** Further outside, where only a reference reaches. */
        FAR
    }

    final T value;
    final long amount;
    final String currency;
    final int day;
    final Place place;

    /** The open break that it was in. */
    @Nullable
    Break former;

    /** The part of a line's fee that nothing explains yet. */
    long fee;

    boolean done;

    /** Of a matched line, our account that has its entry. */
    @Nullable
    String account;

    /** Its reference belongs to an entry that is matched already, so no other entry can be meant. */
    boolean spent;

    boolean duplicate;

    /** The next of the same key in the latest {@link BookingIndex}. */
    @Nullable
    MatchItem<T> next;

    private MatchItem(T value, long amount, String currency, LocalDate day, Place place) {
        this.value = value;
        this.amount = amount;
        this.currency = currency;
        this.day = (int) day.toEpochDay();
        this.place = place;
    }

    static MatchItem<StatementEntry> of(StatementEntry line) {
        return new MatchItem<>(line, line.amount(), line.currency(), line.date(), Place.DUE);
    }

    static MatchItem<Booking> of(Booking entry, ZoneId zone, Place place) {
        return new MatchItem<>(entry, entry.amount(), entry.currency(), LocalDate.ofInstant(entry.time(), zone), place);
    }

    boolean due() {
        return place == Place.DUE;
    }

    static <T> List<MatchItem<T>> left(List<MatchItem<T>> items) {
        return items.stream().filter(item -> !item.done).toList();
    }

    static <T> List<T> values(List<MatchItem<T>> items) {
        return items.stream().map(item -> item.value).toList();
    }

    static <T> BigInteger sum(List<MatchItem<T>> items, ToLongFunction<MatchItem<T>> part) {
        return items.stream()
                .map(item -> BigInteger.valueOf(part.applyAsLong(item)))
                .reduce(ZERO, BigInteger::add);
    }

    static <T> BigInteger sum(List<MatchItem<T>> items) {
        return sum(items, item -> item.amount);
    }
}
