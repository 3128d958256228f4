package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.match.Booking;
import dev.twinbook.finance.reconcile.match.Matching;
import dev.twinbook.finance.reconcile.source.EntryPosition;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.reconcile.source.ReconciliationSource.Versions;
import dev.twinbook.finance.reconcile.source.Subject;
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
final class LedgerSide implements Matching.Search {
    /** How far apart the two sides' clocks and bookings may be. */
    static final Duration CUT_OFF = Duration.ofMinutes(15);

    private static final Duration SEARCHED_BACK = Duration.ofDays(31);
    private static final EntryPosition END_OF_TIME = EntryPosition.before(Instant.parse("9999-01-01T00:00:00Z"));
    private static final int NAMES_A_SEARCH = 20_000;

    private final ReconciliationSource source;
    private final Subject subject;
    private final Coverage before;
    private final Coverage after;
    private final EntryPosition searchedFrom;
    private final List<ReconciliationSource.Span> spans;
    private final long maxEntries;
    private long entries;

    /** @param statementStart where the days of the file that is being imported begin */
    LedgerSide(
            ReconciliationSource source,
            Subject subject,
            Coverage before,
            Coverage after,
            Instant statementStart,
            long maxEntries) {
        this.source = source;
        this.subject = subject;
        this.before = before;
        this.after = after;
        this.searchedFrom = EntryPosition.before(statementStart.minus(SEARCHED_BACK));
        this.maxEntries = maxEntries;
        Map<String, ReconciliationSource.Known> known = new TreeMap<>();
        if (before.start().equals(after.start())) {
            before.openings()
                    .forEach((account, opening) ->
                            known.put(account, new ReconciliationSource.Known(opening, lastBefore(account))));
        }
        Instant newFrom = statementStart.isBefore(before.end()) ? statementStart : before.end();
        this.spans = source.spans(new ReconciliationSource.Between(after.start(), after.end(), newFrom, known));
        spans.forEach(span ->
                after.openings().put(span.account(), new ReconciliationSource.Opening(span.opening(), span.version())));
        spans.forEach(span -> after.last().put(span.account(), span.last()));
        spans.stream()
                .filter(span -> span.lastDated() > 0)
                .forEach(span -> after.lastDated().put(span.account(), span.lastDated()));
    }

    /** Our balances by currency, as the tables state them. */
    Map<String, BigInteger> balances(ToLongFunction<ReconciliationSource.Span> which) {
        Map<String, BigInteger> sums = new TreeMap<>();
        for (ReconciliationSource.Span span : spans) {
            BigInteger balance = BigInteger.valueOf(which.applyAsLong(span));
            sums.merge(span.currency(), isMirrored(span) ? balance.negate() : balance, BigInteger::add);
        }
        return sums;
    }

    private boolean isMirrored(ReconciliationSource.Span span) {
        return after.mirror() || subject.channelOf(span.account()).isPresent();
    }

    void forEachGained(Consumer<Booking> visitor) {
        for (ReconciliationSource.Span span : spans) {
            read(span, EntryPosition.before(after.start()), EntryPosition.before(before.start()), null, visitor);
            read(span, lastBefore(span.account()), span.last(), null, visitor);
            readDated(span, after.start(), before.start(), known(span), null, visitor);
            readDated(span, before.end(), after.end(), known(span), null, visitor);
            // An entry that was booked since the last import may be dated on any of the covered days.
            readDated(
                    span,
                    after.start(),
                    after.end(),
                    new Versions(known(span).upTo(), span.lastDated()),
                    null,
                    visitor);
        }
    }

    void forEachNear(Consumer<Booking> free, Consumer<Booking> matched) {
        for (ReconciliationSource.Span span : spans) {
            read(span, nearStart(), EntryPosition.before(after.start()), null, outside(free, matched));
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
            for (ReconciliationSource.Span span : spans) {
                read(span, searchedFrom, nearStart(), some, outside);
                read(
                        span,
                        searchedFrom.orLater(EntryPosition.before(before.start())),
                        lastBefore(span.account()),
                        some,
                        matched);
                read(span, nearEnd(), END_OF_TIME, some, outside);
                Versions all = new Versions(0, span.lastDated());
                readDated(span, searchedFrom.time(), after.start(), all, some, outside);
                readDated(
                        span,
                        searchedFrom
                                .orLater(EntryPosition.before(before.start()))
                                .time(),
                        before.end(),
                        known(span),
                        some,
                        matched);
                readDated(span, after.end(), END_OF_TIME.time(), all, some, outside);
            }
        }
    }

    private Consumer<Booking> outside(Consumer<Booking> free, Consumer<Booking> matched) {
        return entry -> (after.outsideOf(entry.account()).contains(entry.version()) ? matched : free).accept(entry);
    }

    private EntryPosition lastBefore(String account) {
        return before.last().getOrDefault(account, EntryPosition.before(before.start()));
    }

    /** The dated entries that earlier imports could see. */
    private Versions known(ReconciliationSource.Span span) {
        return new Versions(0, before.lastDated().getOrDefault(span.account(), 0L));
    }

    private EntryPosition nearStart() {
        return EntryPosition.before(after.start().minus(CUT_OFF));
    }

    private EntryPosition nearEnd() {
        return EntryPosition.before(after.end().plus(CUT_OFF));
    }

    private void read(
            ReconciliationSource.Span span,
            EntryPosition from,
            EntryPosition until,
            @Nullable List<String> names,
            Consumer<Booking> visitor) {
        readPages(span, from, until, null, names, visitor);
    }

    private void readDated(
            ReconciliationSource.Span span,
            Instant from,
            Instant until,
            Versions versions,
            @Nullable List<String> names,
            Consumer<Booking> visitor) {
        if (versions.after() < versions.upTo()) {
            readPages(span, EntryPosition.before(from), EntryPosition.before(until), versions, names, visitor);
        }
    }

    private void readPages(
            ReconciliationSource.Span span,
            EntryPosition from,
            EntryPosition until,
            @Nullable Versions dated,
            @Nullable List<String> names,
            Consumer<Booking> visitor) {
        boolean mirrored = isMirrored(span);
        for (EntryPosition at = from; at.compareTo(until) < 0; ) {
            List<ReconciliationSource.Posted> page =
                    source.entries(new ReconciliationSource.Range(span.account(), at, until, names, dated));
            entries += page.size();
            if (entries > maxEntries) {
                throw new IllegalArgumentException("its days hold more than " + maxEntries
                        + " entries of ours, the most that can be matched here");
            }
            Instant time = at.time();
            for (ReconciliationSource.Posted row : page) {
                time = time.toEpochMilli() == row.epochMillis() ? time : Instant.ofEpochMilli(row.epochMillis());
                visitor.accept(new Booking(
                        span.account(),
                        row.version(),
                        time,
                        mirrored ? -row.amount() : row.amount(),
                        span.currency(),
                        row.reference(),
                        row.command(),
                        row.order(),
                        row.step(),
                        row.charge()));
            }
            at = page.size() < ReconciliationSource.PAGE_ROWS
                    ? until
                    : new EntryPosition(time, page.get(page.size() - 1).version());
        }
    }
}
