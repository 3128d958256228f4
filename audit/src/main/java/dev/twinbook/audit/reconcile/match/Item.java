package dev.twinbook.audit.reconcile.match;

import static java.math.BigInteger.ZERO;

import dev.twinbook.audit.statement.Entry;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A line of theirs or an entry of ours, while it is being matched. */
final class Item<T> {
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

    /** Its reference belongs to an entry that is matched already, so no other entry can be meant. */
    boolean spent;

    boolean duplicate;

    /** The next of the same key in the latest {@link Index}. */
    @Nullable
    Item<T> next;

    private Item(T value, long amount, String currency, LocalDate day, Place place) {
        this.value = value;
        this.amount = amount;
        this.currency = currency;
        this.day = (int) day.toEpochDay();
        this.place = place;
    }

    static Item<Entry> of(Entry line) {
        return new Item<>(line, line.amount(), line.currency(), line.date(), Place.DUE);
    }

    static Item<Booking> of(Booking entry, ZoneId zone, Place place) {
        return new Item<>(entry, entry.amount(), entry.currency(), LocalDate.ofInstant(entry.time(), zone), place);
    }

    boolean due() {
        return place == Place.DUE;
    }

    static <T> List<Item<T>> left(List<Item<T>> items) {
        return items.stream().filter(item -> !item.done).toList();
    }

    static <T> List<T> values(List<Item<T>> items) {
        return items.stream().map(item -> item.value).toList();
    }

    static <T> BigInteger sum(List<Item<T>> items, ToLongFunction<Item<T>> part) {
        return items.stream()
                .map(item -> BigInteger.valueOf(part.applyAsLong(item)))
                .reduce(ZERO, BigInteger::add);
    }

    static <T> BigInteger sum(List<Item<T>> items) {
        return sum(items, item -> item.amount);
    }
}
