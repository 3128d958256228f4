package dev.twinbook.finance.reconcile;

import static java.math.BigInteger.ZERO;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.twinbook.finance.reconcile.ImportBooker.Suggested;
import dev.twinbook.finance.reconcile.ImportBooker.UnbookedLine;
import dev.twinbook.finance.reconcile.match.Booking;
import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.match.FeeLines;
import dev.twinbook.finance.reconcile.match.Matching;
import dev.twinbook.finance.reconcile.source.Attachment;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.finance.statement.OriginalAmount;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.json.Json;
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
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Imports one statement: matches what is new in it and in the books, proves the outcome, and stores it. */
public final class Reconciliation {
    static final int MAX_LISTED_REPEATS = 1_000;

    private final ReconciliationSource source;
    private final ReconciliationSource.Opened opened;
    private final ImportRequest request;
    private final Instant now;
    private final StoredReconciliation stored;
    private final ReconciliationState state;
    private final Map<String, StatementSums> tallies;
    private final Set<String> adjustments;
    private final Set<String> adjustmentsSeen = new HashSet<>();
    private long lastBreak;
    private @Nullable String fileKey;
    private boolean openingAccepted;

    /** Whether it has taken in an entry other than an adjusting one, which alone is no change. */
    private boolean entriesAdded;

    private Map<String, String> feeAccounts = Map.of();
    private List<String> openingBalances = List.of();
    private Function<List<UnbookedLine>, Suggested> suggester = lines -> Suggested.NOTHING;
    private Remainder remainder;

    public Reconciliation(
            ReconciliationSource source, ReconciliationSource.Opened opened, ImportRequest request, Instant now) {
        this.source = source;
        this.opened = opened;
        this.request = request;
        this.now = now;
        this.stored = new StoredReconciliation(source, opened);
        this.state = stored.state();
        this.tallies = state.talliesCopy();
        this.adjustments = new TreeSet<>(state.adjustments());
        this.lastBreak = state.lastBreak();
        Coverage covered = state.coverage();
        boolean awaitsFinal = covered != null && stored.findings().interim().awaitsFinal(covered.to());
        this.remainder =
                new Remainder(state.open(), List.of(), stored.findings().suggestions(), awaitsFinal);
    }

    /** @param accounts for the fees, by currency */
    Reconciliation booking(
            Map<String, String> accounts,
            List<String> statedOpenings,
            Function<List<UnbookedLine>, Suggested> suggestions) {
        feeAccounts = accounts;
        openingBalances = statedOpenings;
        suggester = suggestions;
        return this;
    }

    /** What the run has left to book or to explain. */
    Remainder remainder() {
        return remainder;
    }

    /** The subject's one currency serves for a file that names none. */
    public static @Nullable String defaultCurrency(ReconciliationSource.Opened opened) {
        return opened.currencies().size() == 1 ? opened.currencies().get(0) : null;
    }

    /**
     * It can be called once.
     *
     * @param maxEntries how many of ours may be held in memory
     * @throws IllegalArgumentException if the statement cannot be imported; nothing is then stored
     */
    public ImportResult run(Statement statement, long maxEntries) {
        return runFile(statement, null, maxEntries);
    }

    /** @param key by which a later run knows the file */
    ImportResult runFile(Statement statement, @Nullable String key, long maxEntries) {
        // A file that disagrees with itself is reported by every run.
        fileKey = statement.discrepancies().isEmpty() ? key : null;
        stored.requireNoUndoUnderWay();
        requireSoleOwner();
        StatementSide theirs = StatementSide.of(statement, request, opened).orElse(null);
        if (theirs == null) {
            List<String> notes =
                    List.of("it has no line and names no day; to check that we booked nothing either, give the day");
            return unchanged(statement.discrepancies(), notes);
        }
        try {
            return run(statement, theirs, maxEntries);
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException(request.file() + ": a day's fees are too large to add up", e);
        }
    }

    /** How things stand with nothing imported. */
    ImportResult unchanged(List<String> discrepancies, List<String> notes) {
        return new ImportResult(
                opened.subject().channel(),
                opened.subject().account(),
                request.file(),
                null,
                null,
                request.dryRun(),
                !remainder.needsPerson() && discrepancies.isEmpty(),
                0,
                0,
                0,
                List.of(),
                null,
                Map.of(),
                0,
                Map.of(),
                BreakView.ofOpen(state.open(), remainder.suggestions(), opened, now),
                List.of(),
                List.of(),
                discrepancies,
                notes);
    }

    /** Version 0.1.0 let a channel and one of its own accounts both have statements, and those go on. */
    private void requireSoleOwner() {
        if (state.coverage() == null || opened.subject().hasSeveral()) {
            List<Subject> rivals = stored.rivals();
            if (!rivals.isEmpty()) {
                throw new IllegalArgumentException(
                        "the " + rivals.get(0).title()
                                + " has statements, and an account belongs to one subject. Give exactly those names, or undo its imports first");
            }
        }
    }

    private ImportResult run(Statement statement, StatementSide theirs, long maxEntries) {
        Coverage stated = Coverage.of(
                theirs.from(),
                theirs.to(),
                theirs.zone(),
                request.mirror() || opened.subject().account() == null);
        Coverage before = requireNonNullElse(state.coverage(), stated);
        if (stated.mirror() && !before.mirror()) {
            throw new IllegalArgumentException("the earlier statements were not mirrored; undo them first");
        }
        Coverage after = before.widenedTo(stated);
        Repeats repeats = new Repeats(theirs, earlierLines(theirs));
        InterimOverlap interim =
                new InterimOverlap(source, stored.findings().interim(), statement.format(), theirs, repeats);
        List<StatementEntry> fresh = repeats.fresh();
        FeeLines feeLines = new FeeLines(opened.subject().hasSeveral(), !feeAccounts.isEmpty());
        Matching matching = new Matching(theirs.zone(), feeLines);
        PayoutLines payouts = PayoutLines.book(source, theirs.lines(), request.dryRun());
        Itemizations itemizations = new Itemizations(
                state.open(), interim.isInterim() || interim.completesInterim() ? repeats.repeated() : List.of());
        addTheirs(theirs, fresh, payouts, itemizations, matching);
        noteBalances(theirs, fresh, stated, before, interim.completesInterim());
        Set<String> openingsStated = OpeningBalances.apply(openingBalances, tallies, opened);
        LedgerSide ours = new LedgerSide(source, opened.subject(), before, after, stated.start(), maxEntries);
        ours.forEachGained(entry -> gain(entry, before, after, matching));
        adjustments.removeAll(adjustmentsSeen);
        boolean awaitsFinal = interim.awaitsFinal(after.to(), theirs);
        ours.forEachNear(unlessAdjusting(matching::addNear), matching::addMatched);
        Matching.Outcome outcome = matching.run(
                (names, free, matched) -> ours.find(names, unlessAdjusting(free), matched),
                (awaitsFinal ? after.to().atStartOfDay(theirs.zone()).toInstant() : after.end())
                        .minus(LedgerSide.CUT_OFF));
        for (StatementEntry line : outcome.converted()) {
            OriginalAmount original = requireNonNull(line.original());
            move(line.currency(), -line.amount());
            move(original.currency(), original.amount());
        }
        for (Booking entry : outcome.drawnIn()) {
            entriesAdded = true;
            after.outsideOf(entry.account()).add(entry.version());
            StatementSums.of(entry.currency(), tallies)
                    .addOutside(entry.time().isBefore(after.start()), entry.amount());
        }

        List<Break> open =
                numbered(Stream.concat(openingBreaks(ours, after, openingsStated).stream(), outcome.breaks().stream()));
        List<Proof> proofs = prove(ours, open);
        List<ClosedBreak> cleared = clearedBy(open);
        Suggested suggested = suggester.apply(Suggestions.linesOf(open));
        remainder = new Remainder(
                open, FeeTransfer.plan(open, feeLines, feeAccounts, after), suggested.suggestions(), awaitsFinal);
        Long kept = request.dryRun() && !(source instanceof DryRunSource)
                ? null
                : store(theirs, repeats, interim, after, cleared);
        Long change = request.dryRun() ? null : kept;
        boolean reconciled = !remainder.needsPerson()
                && proofs.stream().allMatch(Proof::holds)
                && statement.discrepancies().isEmpty();
        return new ImportResult(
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
                Map.of(),
                BreakView.ofOpen(open, remainder.suggestions(), opened, now),
                proofs,
                outcome.matches().first(),
                statement.discrepancies(),
                Stream.of(payouts.notesAfter(statement.notes()), interim.notes(), suggested.notes())
                        .flatMap(List::stream)
                        .toList());
    }

    /** An adjusting entry belongs to its break, and must not explain another line. */
    private Consumer<Booking> unlessAdjusting(Consumer<Booking> visitor) {
        return entry -> {
            if (!adjustments.contains(entry.command())) {
                visitor.accept(entry);
            }
        };
    }

    private Stream<byte[]> earlierLines(StatementSide theirs) {
        Set<LocalDate> dates = theirs.lines().stream().map(StatementEntry::date).collect(Collectors.toSet());
        return state.imports().stream()
                .filter(earlier ->
                        dates.stream().anyMatch(date -> !date.isBefore(earlier.from()) && !date.isAfter(earlier.to())))
                .map(earlier -> earlier.lines().load(source));
    }

    private void addTheirs(
            StatementSide theirs,
            List<StatementEntry> fresh,
            PayoutLines payouts,
            Itemizations itemizations,
            Matching matching) {
        Set<Long> restated = Restatements.among(state.open(), theirs.lines(), fresh);
        for (Break open : state.open()) {
            if (restated.contains(open.id())) {
                move(open.theirs().get(0).currency(), -open.theirs().get(0).amount());
                matching.addDue(open.ours().get(0));
            } else {
                matching.reopen(itemizations.applyTo(open));
            }
        }
        for (StatementEntry line : fresh) {
            move(line.currency(), line.net());
            if (payouts.wouldBeBooked(line)) {
                // It counts as matched with entries that are booked after the statement's days.
                StatementSums.of(line.currency(), tallies).addOutside(false, line.net());
            } else {
                matching.addLine(payouts.itemized(line));
            }
        }
    }

    private void move(String currency, long amount) {
        StatementSums sums = StatementSums.of(currency, tallies);
        sums.theirs = sums.theirs.add(BigInteger.valueOf(amount));
    }

    /** @param replacesInterim whether the stored balances may be those of an interim file of the same days */
    private void noteBalances(
            StatementSide theirs,
            List<StatementEntry> fresh,
            Coverage stated,
            Coverage before,
            boolean replacesInterim) {
        boolean isFirst = state.coverage() == null
                || (replacesInterim && stated.start().equals(before.start()))
                || stated.start().isBefore(before.start());
        boolean isLast = stated.end().isAfter(before.end())
                || (stated.end().equals(before.end())
                        && (!fresh.isEmpty() || replacesInterim || state.coverage() == null));
        theirs.byCurrency().forEach((currency, sections) -> {
            StatementSums sums = StatementSums.of(currency, tallies);
            BigInteger opening = whole(sections.get(0).opening());
            BigInteger closing = whole(sections.get(sections.size() - 1).closing());
            // Of two files of one day, only the balances say which came first.
            boolean precedes = !fresh.isEmpty()
                    && stated.start().equals(before.start())
                    && !stated.end().isAfter(before.end())
                    && closing != null
                    && closing.equals(sums.opening)
                    && !closing.equals(opening)
                    && !Objects.equals(opening, sums.closing);
            if (isFirst || precedes) {
                sums.opening = opening;
            }
            if (isLast && !precedes) {
                sums.closing = closing;
            }
            if (sums.opening == null && sums.closing != null) {
                sums.opening = sums.closing.subtract(sums.theirs);
            }
        });
    }

    private static @Nullable BigInteger whole(@Nullable Long amount) {
        return amount == null ? null : BigInteger.valueOf(amount);
    }

    private void gain(Booking entry, Coverage before, Coverage after, Matching matching) {
        StatementSums sums = StatementSums.of(entry.currency(), tallies);
        // A command with several legs has several entries.
        boolean adjusts = adjustments.contains(entry.command());
        entriesAdded |= !adjusts;
        if (adjusts) {
            adjustmentsSeen.add(entry.command());
        }
        if (after.outsideOf(entry.account()).remove(entry.version())) {
            sums.addOutside(entry.time().isBefore(before.start()), -entry.amount());
            matching.addMatched(entry);
        } else if (adjusts) {
            sums.resolved = sums.resolved.subtract(BigInteger.valueOf(entry.amount()));
        } else {
            matching.addDue(entry);
        }
    }

    /** @param accepted the currencies whose opening balance the user has stated */
    private List<Break> openingBreaks(LedgerSide ours, Coverage coverage, Set<String> accepted) {
        Map<String, BigInteger> balances = ours.balances(ReconciliationSource.Span::opening);
        List<Break> breaks = new ArrayList<>();
        tallies.forEach((currency, sums) -> {
            BigInteger difference = sums.opening == null
                    ? ZERO
                    : sums.opening
                            .subtract(balances.getOrDefault(currency, ZERO))
                            .add(sums.early)
                            .subtract(sums.resolvedAtOpening);
            // Only once, so that a script which always states it hides no entry that is dated back later.
            if (accepted.contains(currency) && sums.resolvedAtOpening.signum() == 0) {
                sums.resolve(true, difference);
                openingAccepted |= difference.signum() != 0;
            } else if (difference.signum() != 0) {
                Break found = new Break(
                        0,
                        Break.Type.AMOUNT,
                        coverage.from(),
                        "",
                        "the opening balances differ",
                        Map.of(currency, difference),
                        List.of(),
                        List.of());
                breaks.add(state.open().stream()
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

    private List<Proof> prove(LedgerSide ours, List<Break> open) {
        Currencies currencies = new Currencies(opened.assets());
        Map<String, BigInteger> openings = ours.balances(ReconciliationSource.Span::opening);
        Map<String, BigInteger> closings = ours.balances(ReconciliationSource.Span::closing);
        closings.keySet().forEach(currency -> StatementSums.of(currency, tallies));
        List<Proof> proofs = new ArrayList<>();
        tallies.forEach((currency, sums) -> {
            BigInteger closing = closings.getOrDefault(currency, ZERO);
            int scale = currencies.scale(currency);
            Proof movement = Proof.ofMovement(
                    currency, scale, sums, closing.subtract(openings.getOrDefault(currency, ZERO)), open);
            if (!movement.holds()) {
                throw new UnavailableException("our " + currency
                        + " entries do not add up to our balances, so nothing was imported. Run 'twinbook audit';"
                        + " if a failover lost entries that were matched, undo the statements since then");
            }
            proofs.add(sums.closing == null ? movement : Proof.ofBalance(currency, scale, sums, closing, open));
        });
        return proofs;
    }

    private List<ClosedBreak> clearedBy(List<Break> open) {
        Set<Long> ids = open.stream().map(Break::id).collect(Collectors.toSet());
        return state.open().stream()
                .filter(former -> !ids.contains(former.id()))
                .map(former -> new ClosedBreak(
                        former, ClosedBreak.How.CLEARED, now, opened.caller(), "by " + request.file(), null))
                .toList();
    }

    /** @return the change's id, or null if there is no change */
    private @Nullable Long store(
            StatementSide theirs,
            Repeats repeats,
            InterimOverlap interim,
            Coverage coverage,
            List<ClosedBreak> cleared) {
        List<Break> open = remainder.open();
        List<ReconciliationState.Import> imports = new ArrayList<>(state.imports());
        List<Attachment> added = new ArrayList<>();
        if (!repeats.learnt().isEmpty()) {
            Attachment lines = Attachment.store(repeats.learnt().encode(), source);
            TreeSet<LocalDate> dates =
                    theirs.lines().stream().map(StatementEntry::date).collect(Collectors.toCollection(TreeSet::new));
            imports.add(new ReconciliationState.Import(
                    request.file(), dates.first(), dates.last(), now, opened.caller(), lines));
            added.add(lines);
        }
        Findings findings = new Findings(
                remainder.suggestions(),
                interim.store(source, repeats.fresh(), added),
                ReceivedFile.of(request.file(), fileKey, theirs, now).addedTo(stored.files()));
        boolean sameLines = repeats.fresh().isEmpty() && !interim.completesInterim();
        if (sameLines
                && !entriesAdded
                && coverage.hasDaysOf(state.coverage())
                && open.equals(state.open())
                && remainder.feesDue().isEmpty()
                && !openingAccepted) {
            // Compared as text, since a number that was read back may have another Java type.
            if (!added.isEmpty() || !Json.write(findings).equals(Json.write(stored.findings()))) {
                stored.commitDetails(imports, findings, added);
            }
            return null;
        }
        requireSoleOwner();
        ReconciliationState next = new ReconciliationState(
                coverage,
                tallies,
                imports,
                open,
                state.closedWith(cleared),
                adjustments,
                lastBreak,
                "the import of " + request.file(),
                stored.attachment());
        return stored.commitChange(
                next, Booked.ofImport(request.dryRun() ? List.of() : remainder.feesDue()), findings, added);
    }
}
