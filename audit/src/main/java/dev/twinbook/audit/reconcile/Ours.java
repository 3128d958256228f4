package dev.twinbook.audit.reconcile;

import dev.twinbook.audit.reconcile.desk.Desk;
import dev.twinbook.audit.reconcile.desk.Mark;
import dev.twinbook.audit.reconcile.match.Booking;
import dev.twinbook.audit.reconcile.match.Matching;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Reads our side of one import: the entries that the coverage gains, those minutes outside it, and others by name. */
final class Ours implements Matching.Search {
    /** How far apart the two sides' clocks and bookings may be. */
    static final Duration CUT_OFF = Duration.ofMinutes(15);

    private static final Duration SEARCHED_BACK = Duration.ofDays(31);
    private static final Mark END_OF_TIME = Mark.before(Instant.parse("9999-01-01T00:00:00Z"));
    private static final int NAMES_A_SEARCH = 20_000;

    private final Desk desk;
    private final Coverage before;
    private final Coverage after;
    private final Mark searchedFrom;
    private final List<Desk.Span> spans;
    private final long mostEntries;
    private long entries;

    /** @param statementStart where the days of the file that is being imported begin */
    Ours(Desk desk, Coverage before, Coverage after, Instant statementStart, long mostEntries) {
        this.desk = desk;
        this.before = before;
        this.after = after;
        this.searchedFrom = Mark.before(statementStart.minus(SEARCHED_BACK));
        this.mostEntries = mostEntries;
        this.spans = desk.spans(new Desk.Between(after.start(), after.end()));
        spans.forEach(span -> after.last().put(span.account(), span.last()));
    }

    /** Our balances by currency, as the tables state them. */
    Map<String, BigInteger> balances(ToLongFunction<Desk.Span> which) {
        Map<String, BigInteger> sums = new TreeMap<>();
        for (Desk.Span span : spans) {
            BigInteger balance = BigInteger.valueOf(which.applyAsLong(span));
            sums.merge(span.currency(), after.mirror() ? balance.negate() : balance, BigInteger::add);
        }
        return sums;
    }

    void forEachGained(Consumer<Booking> visitor) {
        for (Desk.Span span : spans) {
            read(span, Mark.before(after.start()), Mark.before(before.start()), null, visitor);
            read(span, lastBefore(span), span.last(), null, visitor);
        }
    }

    void forEachNear(Consumer<Booking> free, Consumer<Booking> matched) {
        for (Desk.Span span : spans) {
            read(span, nearStart(), Mark.before(after.start()), null, outside(free, matched));
            read(span, span.last(), nearEnd(), null, outside(free, matched));
        }
    }

    @Override
    public void find(List<String> names, Consumer<Booking> free, Consumer<Booking> matched) {
        // An entry has several names, which may be in different searches.
        Set<Booking> seen = new HashSet<>();
        Consumer<Booking> outside = outside(
                entry -> {
                    if (seen.add(entry)) {
                        free.accept(entry);
                    }
                },
                matched);
        for (int from = 0; from < names.size(); from += NAMES_A_SEARCH) {
            List<String> some = names.subList(from, Math.min(names.size(), from + NAMES_A_SEARCH));
            for (Desk.Span span : spans) {
                read(span, searchedFrom, nearStart(), some, outside);
                read(span, searchedFrom.orLater(Mark.before(before.start())), lastBefore(span), some, matched);
                read(span, nearEnd(), END_OF_TIME, some, outside);
            }
        }
    }

    private Consumer<Booking> outside(Consumer<Booking> free, Consumer<Booking> matched) {
        return entry -> (after.outsideOf(entry.account()).contains(entry.version()) ? matched : free).accept(entry);
    }

    private Mark lastBefore(Desk.Span span) {
        return before.last().getOrDefault(span.account(), Mark.before(before.start()));
    }

    private Mark nearStart() {
        return Mark.before(after.start().minus(CUT_OFF));
    }

    private Mark nearEnd() {
        return Mark.before(after.end().plus(CUT_OFF));
    }

    private void read(Desk.Span span, Mark from, Mark until, @Nullable List<String> names, Consumer<Booking> visitor) {
        for (Mark at = from; at.compareTo(until) < 0; ) {
            List<Desk.Posted> page = desk.entries(new Desk.Range(span.account(), at, until, names));
            entries += page.size();
            if (entries > mostEntries) {
                throw new IllegalArgumentException("its days hold more than " + mostEntries
                        + " entries of ours, the most that can be matched here");
            }
            Instant time = at.time();
            for (Desk.Posted row : page) {
                time = time.toEpochMilli() == row.epochMillis() ? time : Instant.ofEpochMilli(row.epochMillis());
                visitor.accept(new Booking(
                        span.account(),
                        row.version(),
                        time,
                        after.mirror() ? -row.amount() : row.amount(),
                        span.currency(),
                        row.reference(),
                        row.command(),
                        row.order(),
                        row.step(),
                        row.charge()));
            }
            at = page.size() < Desk.PAGE_ROWS
                    ? until
                    : new Mark(time, page.get(page.size() - 1).version());
        }
    }
}
