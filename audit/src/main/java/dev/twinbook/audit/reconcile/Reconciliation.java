package dev.twinbook.audit.reconcile;

import static java.math.BigInteger.ZERO;
import static java.util.Objects.requireNonNullElse;

import dev.twinbook.audit.reconcile.desk.Attachment;
import dev.twinbook.audit.reconcile.desk.Desk;
import dev.twinbook.audit.reconcile.match.Booking;
import dev.twinbook.audit.reconcile.match.Break;
import dev.twinbook.audit.reconcile.match.Matching;
import dev.twinbook.audit.statement.Entry;
import dev.twinbook.audit.statement.Statement;
import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.command.Currencies;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Imports one statement: matches what is new in it and in the books, proves the outcome, and stores it. */
public final class Reconciliation {
    private static final int MAX_LISTED_REPEATS = 1_000;

    private final Desk desk;
    private final Desk.Opened opened;
    private final Request request;
    private final Instant now;
    private final StoredBook stored;
    private final Book book;
    private final Map<String, Tally> tallies;
    private final Set<String> adjustments;
    private long lastBreak;

    public Reconciliation(Desk desk, Desk.Opened opened, Request request, Instant now) {
        this.desk = desk;
        this.opened = opened;
        this.request = request;
        this.now = now;
        this.stored = new StoredBook(desk, opened);
        this.book = stored.book();
        this.tallies = new TreeMap<>(book.tallies());
        this.adjustments = new TreeSet<>(book.adjustments());
        this.lastBreak = book.lastBreak();
    }

    /** The subject's one currency serves for a file that names none. */
    public static @Nullable String defaultCurrency(Desk.Opened opened) {
        return opened.currencies().size() == 1 ? opened.currencies().get(0) : null;
    }

    /**
     * It can be called once.
     *
     * @param mostEntries how many of ours may be held in memory
     * @throws IllegalArgumentException if the statement cannot be imported; nothing is then stored
     */
    public Result run(Statement statement, long mostEntries) {
        stored.requireNoUndoUnderWay();
        Theirs theirs = Theirs.of(statement, request, opened).orElse(null);
        if (theirs == null) {
            List<String> notes =
                    List.of("it has no line and names no day; to check that we booked nothing either, give the day");
            return new Result(
                    opened.subject().channel(),
                    opened.subject().account(),
                    request.file(),
                    null,
                    null,
                    request.dryRun(),
                    book.open().isEmpty() && statement.discrepancies().isEmpty(),
                    0,
                    0,
                    0,
                    List.of(),
                    null,
                    Map.of(),
                    0,
                    BreakView.ofOpen(book.open(), opened, now),
                    List.of(),
                    List.of(),
                    statement.discrepancies(),
                    notes);
        }
        try {
            return run(statement, theirs, mostEntries);
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException(request.file() + ": a day's fees are too large to add up", e);
        }
    }

    private Result run(Statement statement, Theirs theirs, long mostEntries) {
        Coverage stated = Coverage.of(
                theirs.from(),
                theirs.to(),
                theirs.zone(),
                request.mirror() || opened.subject().channel() != null);
        Coverage before = requireNonNullElse(book.coverage(), stated);
        if (stated.mirror() && !before.mirror()) {
            throw new IllegalArgumentException("the earlier statements were not mirrored; undo them first");
        }
        Coverage after = before.widenedTo(stated);
        Repeats repeats = new Repeats(theirs, earlierLines(theirs));
        List<Entry> fresh = repeats.fresh();
        Matching matching = new Matching(theirs.zone());
        addTheirs(theirs, fresh, matching);
        noteBalances(theirs, fresh, stated, before);
        Ours ours = new Ours(desk, before, after, stated.start(), mostEntries);
        ours.forEachGained(entry -> gain(entry, before, after, matching));
        ours.forEachNear(unlessAdjusting(matching::addNear), matching::addMatched);
        Matching.Outcome outcome = matching.run(
                (names, free, matched) -> ours.find(names, unlessAdjusting(free), matched),
                after.end().minus(Ours.CUT_OFF));
        for (Booking entry : outcome.drawnIn()) {
            after.outsideOf(entry.account()).add(entry.version());
            Tally.of(entry.currency(), tallies).addOutside(entry.time().isBefore(after.start()), entry.amount());
        }

        List<Break> open = numbered(Stream.concat(openingBreaks(ours, after).stream(), outcome.breaks().stream()));
        List<Proof> proofs = prove(ours, open);
        List<ClosedBreak> cleared = clearedBy(open);
        Long change = request.dryRun() ? null : store(theirs, repeats, after, open, cleared);
        boolean reconciled = open.isEmpty()
                && proofs.stream().allMatch(Proof::holds)
                && statement.discrepancies().isEmpty();
        return new Result(
                opened.subject().channel(),
                opened.subject().account(),
                request.file(),
                after.from(),
                after.to(),
                request.dryRun(),
                reconciled,
                theirs.lines().size(),
                fresh.size(),
                repeats.assumed().size(),
                repeats.assumed().stream().limit(MAX_LISTED_REPEATS).toList(),
                change,
                outcome.matches().counts(),
                cleared.size(),
                BreakView.ofOpen(open, opened, now),
                proofs,
                outcome.matches().first(),
                statement.discrepancies(),
                statement.notes());
    }

    /** An adjusting entry belongs to its break, and must not explain another line. */
    private Consumer<Booking> unlessAdjusting(Consumer<Booking> visitor) {
        return entry -> {
            if (!adjustments.contains(entry.command())) {
                visitor.accept(entry);
            }
        };
    }

    private Stream<byte[]> earlierLines(Theirs theirs) {
        Set<LocalDate> dates = theirs.lines().stream().map(Entry::date).collect(Collectors.toSet());
        return book.imports().stream()
                .filter(earlier ->
                        dates.stream().anyMatch(date -> !date.isBefore(earlier.from()) && !date.isAfter(earlier.to())))
                .map(earlier -> earlier.lines().load(desk));
    }

    private void addTheirs(Theirs theirs, List<Entry> fresh, Matching matching) {
        Set<Long> restated = Restatements.among(book.open(), theirs.lines(), fresh);
        for (Break open : book.open()) {
            if (restated.contains(open.id())) {
                move(open.theirs().get(0).currency(), -open.theirs().get(0).amount());
                matching.addDue(open.ours().get(0));
            } else {
                matching.reopen(open);
            }
        }
        for (Entry line : fresh) {
            move(line.currency(), line.net());
            matching.addLine(line);
        }
    }

    private void move(String currency, long amount) {
        Tally tally = Tally.of(currency, tallies);
        tally.theirs = tally.theirs.add(BigInteger.valueOf(amount));
    }

    private void noteBalances(Theirs theirs, List<Entry> fresh, Coverage stated, Coverage before) {
        boolean isFirst = book.coverage() == null || stated.start().isBefore(before.start());
        boolean isLast = stated.end().isAfter(before.end())
                || (stated.end().equals(before.end()) && (!fresh.isEmpty() || book.coverage() == null));
        theirs.byCurrency().forEach((currency, sections) -> {
            Tally tally = Tally.of(currency, tallies);
            BigInteger opening = whole(sections.get(0).opening());
            BigInteger closing = whole(sections.get(sections.size() - 1).closing());
            // Of two files of one day, only the balances say which came first.
            boolean precedes = !fresh.isEmpty()
                    && stated.start().equals(before.start())
                    && !stated.end().isAfter(before.end())
                    && closing != null
                    && closing.equals(tally.opening)
                    && !closing.equals(opening)
                    && !Objects.equals(opening, tally.closing);
            if (isFirst || precedes) {
                tally.opening = opening;
            }
            if (isLast && !precedes) {
                tally.closing = closing;
            }
            if (tally.opening == null && tally.closing != null) {
                tally.opening = tally.closing.subtract(tally.theirs);
            }
        });
    }

    private static @Nullable BigInteger whole(@Nullable Long amount) {
        return amount == null ? null : BigInteger.valueOf(amount);
    }

    private void gain(Booking entry, Coverage before, Coverage after, Matching matching) {
        Tally tally = Tally.of(entry.currency(), tallies);
        boolean adjusts = adjustments.remove(entry.command());
        if (after.outsideOf(entry.account()).remove(entry.version())) {
            tally.addOutside(entry.time().isBefore(before.start()), -entry.amount());
            matching.addMatched(entry);
        } else if (adjusts) {
            tally.resolved = tally.resolved.subtract(BigInteger.valueOf(entry.amount()));
        } else {
            matching.addDue(entry);
        }
    }

    private List<Break> openingBreaks(Ours ours, Coverage coverage) {
        Map<String, BigInteger> balances = ours.balances(Desk.Span::opening);
        List<Break> breaks = new ArrayList<>();
        tallies.forEach((currency, tally) -> {
            BigInteger difference = tally.opening == null
                    ? ZERO
                    : tally.opening
                            .subtract(balances.getOrDefault(currency, ZERO))
                            .add(tally.early)
                            .subtract(tally.resolvedAtOpening);
            if (difference.signum() != 0) {
                Break found = new Break(
                        0,
                        Break.Type.AMOUNT,
                        coverage.from(),
                        "",
                        "the opening balances differ",
                        Map.of(currency, difference),
                        List.of(),
                        List.of());
                breaks.add(book.open().stream()
                        .filter(former ->
                                former.atOpening() && former.difference().containsKey(currency))
                        .findFirst()
                        .map(former -> found.recorded(former.id(), former.file()))
                        .orElse(found));
            }
        });
        return breaks;
    }

    /** A break that fell into several gives its id to the first. */
    private List<Break> numbered(Stream<Break> found) {
        Set<Long> used = new HashSet<>(Set.of(0L));
        return found.map(each -> used.add(each.id()) ? each : each.recorded(++lastBreak, request.file()))
                .sorted(Comparator.comparingLong(Break::id))
                .toList();
    }

    private List<Proof> prove(Ours ours, List<Break> open) {
        Currencies currencies = new Currencies(opened.assets());
        Map<String, BigInteger> openings = ours.balances(Desk.Span::opening);
        Map<String, BigInteger> closings = ours.balances(Desk.Span::closing);
        closings.keySet().forEach(currency -> Tally.of(currency, tallies));
        List<Proof> proofs = new ArrayList<>();
        tallies.forEach((currency, tally) -> {
            BigInteger closing = closings.getOrDefault(currency, ZERO);
            int scale = currencies.scale(currency);
            Proof movement = Proof.ofMovement(
                    currency, scale, tally, closing.subtract(openings.getOrDefault(currency, ZERO)), open);
            if (!movement.holds()) {
                throw new UnavailableException("our " + currency
                        + " entries do not add up to our balances, so nothing was imported. Run 'twinbook audit';"
                        + " if a failover lost entries that were matched, undo the statements since then");
            }
            proofs.add(tally.closing == null ? movement : Proof.ofBalance(currency, scale, tally, closing, open));
        });
        return proofs;
    }

    private List<ClosedBreak> clearedBy(List<Break> open) {
        Set<Long> ids = open.stream().map(Break::id).collect(Collectors.toSet());
        return book.open().stream()
                .filter(former -> !ids.contains(former.id()))
                .map(former -> new ClosedBreak(
                        former, ClosedBreak.How.CLEARED, now, opened.caller(), "by " + request.file(), null))
                .toList();
    }

    /** @return the change's id, or null if there is no change */
    private @Nullable Long store(
            Theirs theirs, Repeats repeats, Coverage coverage, List<Break> open, List<ClosedBreak> cleared) {
        List<Book.Import> imports = new ArrayList<>(book.imports());
        List<Attachment> added = new ArrayList<>();
        if (!repeats.learnt().isEmpty()) {
            Attachment lines = Attachment.store(repeats.learnt().encode(), desk);
            TreeSet<LocalDate> dates =
                    theirs.lines().stream().map(Entry::date).collect(Collectors.toCollection(TreeSet::new));
            imports.add(new Book.Import(request.file(), dates.first(), dates.last(), now, opened.caller(), lines));
            added.add(lines);
        }
        if (repeats.fresh().isEmpty() && coverage.equals(book.coverage()) && open.equals(book.open())) {
            added.forEach(lines -> stored.commitDetails(imports, lines));
            return null;
        }
        Book next = new Book(
                coverage,
                tallies,
                imports,
                open,
                book.closedWith(cleared),
                adjustments,
                lastBreak,
                "the import of " + request.file(),
                stored.attachment());
        return stored.commitChange(next, added);
    }
}
