package dev.twinbook.finance.reconcile;

import static java.util.Objects.requireNonNull;

import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.reconcile.source.ReconciliationSources;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.ledger.rules.Caller;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists and resolves breaks, and takes changes back. Wrong requests throw IllegalArgumentException. */
public final class Breaks {
    private static final int MAX_NOTE = 1_000;

    /** @param change its id; null where another request has made the same resolution at the same time */
    public record Resolved(List<BreakView> breaks, @Nullable Long change) {}

    private final ReconciliationSources sources;
    private final Adjustments adjustments;
    private final InstantSource clock;

    public Breaks(ReconciliationSources sources, Adjustments adjustments, InstantSource clock) {
        this.sources = sources;
        this.adjustments = adjustments;
        this.clock = clock;
    }

    /** Oldest first; of every subject where none is given. */
    public List<BreakView> open(@Nullable Subject subject, Caller caller) {
        return list(
                        subject,
                        caller,
                        head -> head.openBreaks() > 0,
                        (state, opened) -> BreakView.ofOpen(state.open(), opened, clock.instant()))
                .sorted(Comparator.comparing(BreakView::since))
                .toList();
    }

    /** The latest of each subject, newest first. */
    public List<BreakView> closed(@Nullable Subject subject, Caller caller) {
        return list(subject, caller, head -> true, (state, opened) -> BreakView.ofClosed(state.closed(), opened))
                .sorted(Comparator.comparing((BreakView view) -> requireNonNull(view.closedAt()))
                        .reversed())
                .toList();
    }

    private Stream<BreakView> list(
            @Nullable Subject only,
            Caller caller,
            Predicate<ReconciliationSource.Head> wanted,
            BiFunction<ReconciliationState, ReconciliationSource.Opened, List<BreakView>> views) {
        return (only != null
                        ? Stream.of(only)
                        : sources.heads().stream().filter(wanted).map(ReconciliationSource.Head::subject))
                .flatMap(subject -> {
                    StoredReconciliation stored = StoredReconciliation.open(sources.of(subject, caller));
                    return views.apply(stored.state(), stored.opened()).stream();
                });
    }

    /** @param counter the account against which each difference is booked; null to book nothing */
    public Resolved resolve(Subject subject, Caller caller, List<Long> ids, String note, @Nullable String counter) {
        if (ids.isEmpty()
                || note.isBlank()
                || note.length() > MAX_NOTE
                || note.codePoints().anyMatch(Breaks::isUnstorable)) {
            throw new IllegalArgumentException(
                    "give the ids of breaks, and a note of one line and at most " + MAX_NOTE + " characters");
        }
        if (counter != null && ids.size() > 1) {
            throw new IllegalArgumentException("an adjusting entry resolves one break at a time");
        }
        ReconciliationSource source = sources.of(subject, caller);
        StoredReconciliation stored = StoredReconciliation.open(source);
        stored.requireNoUndoUnderWay();
        if (counter == null) {
            return close(stored, ids, note, null);
        }
        Break chosen = openBreak(stored.state(), ids.get(0)).orElseThrow(() -> notOpen(subject, ids.get(0)));
        boolean mirror = requireNonNull(stored.state().coverage()).mirror();
        String adjustment = adjustments.book(caller, subject, mirror, chosen, counter, note);
        try {
            return close(stored, ids, note, adjustment);
        } catch (StoredReconciliation.ConflictException e) {
            return closeAfterConflict(StoredReconciliation.open(source), caller, chosen, note, adjustment);
        }
    }

    /** The entry is booked, so it must either close its break or be reversed. */
    private Resolved closeAfterConflict(
            StoredReconciliation stored, Caller caller, Break chosen, String note, String adjustment) {
        if (openBreak(stored.state(), chosen.id())
                .filter(now -> now.difference().equals(chosen.difference()))
                .isPresent()) {
            return close(stored, List.of(chosen.id()), note, adjustment);
        }
        List<ClosedBreak> same = stored.state().closed().stream()
                .filter(each -> adjustment.equals(each.adjustment()))
                .toList();
        if (!same.isEmpty()) {
            return new Resolved(BreakView.ofClosed(same, stored.opened()), null);
        }
        adjustments.reverse(caller, adjustment);
        throw new IllegalArgumentException(
                "break " + chosen.id() + " was closed or changed meanwhile, so its adjusting entry was reversed");
    }

    private static Optional<Break> openBreak(ReconciliationState state, long id) {
        return state.open().stream().filter(each -> each.id() == id).findFirst();
    }

    private static IllegalArgumentException notOpen(Subject subject, long id) {
        return new IllegalArgumentException("the " + subject.title() + " has no open break " + id);
    }

    private Resolved close(StoredReconciliation stored, List<Long> ids, String note, @Nullable String adjustment) {
        ReconciliationSource.Opened opened = stored.opened();
        ReconciliationState state = stored.state();
        Map<Long, Break> open = new LinkedHashMap<>();
        state.open().forEach(each -> open.put(each.id(), each));
        Set<String> booked = new TreeSet<>(state.adjustments());
        if (adjustment != null) {
            booked.add(adjustment);
        }
        List<ClosedBreak> resolved = new ArrayList<>();
        for (long id : new LinkedHashSet<>(ids)) {
            Break chosen = open.remove(id);
            if (chosen == null) {
                throw notOpen(opened.subject(), id);
            }
            chosen.difference()
                    .forEach((currency, amount) ->
                            StatementSums.of(currency, state.tallies()).resolve(chosen.atOpening(), amount));
            resolved.add(new ClosedBreak(
                    chosen, ClosedBreak.How.RESOLVED, clock.instant(), opened.caller(), note, adjustment));
        }
        String change = ids.size() == 1
                ? "the resolution of break " + ids.get(0)
                : "the resolution of " + ids.size() + " breaks";
        ReconciliationState next = new ReconciliationState(
                state.coverage(),
                state.tallies(),
                state.imports(),
                List.copyOf(open.values()),
                state.closedWith(resolved),
                booked,
                state.lastBreak(),
                change,
                stored.attachment());
        return new Resolved(BreakView.ofClosed(resolved, opened), stored.commitChange(next, List.of()));
    }

    private static boolean isUnstorable(int codePoint) {
        return Character.isISOControl(codePoint) || Character.getType(codePoint) == Character.SURROGATE;
    }

    /** Whether the caller's token made the subject's latest change. */
    public boolean isLatestChangeOwn(Subject subject, Caller caller) {
        return StoredReconciliation.open(sources.of(subject, caller)).isLatestChangeOwn();
    }

    /**
     * Takes back the latest import, or any resolution, and reverses its adjusting entries.
     *
     * @param id of that change, with which it is safe to repeat; null for the latest
     * @param dryRun whether only to say what it would take back
     */
    public ReconciliationChange undo(Subject subject, Caller caller, @Nullable Long id, boolean dryRun) {
        StoredReconciliation stored = StoredReconciliation.open(sources.of(subject, caller));
        Optional<ReconciliationChange> done = id == null ? Optional.empty() : stored.undone(id);
        if (done.isPresent()) {
            return done.get();
        }
        ReconciliationChange change = id != null
                ? stored.undoable(id)
                : stored.latestChange()
                        .orElseThrow(() -> new IllegalArgumentException(
                                "the " + subject.title() + " has no statement to take back"));
        stored.requireNoUndoUnderWayBut(change.id());
        if (!dryRun) {
            if (id == null) {
                requireUnambiguous(stored, change);
            }
            takeBack(stored, caller, change);
        }
        return change;
    }

    /** A request that names no change may be the retry of an undo, or may have been overtaken by a colleague. */
    private static void requireUnambiguous(StoredReconciliation stored, ReconciliationChange latest) {
        if (stored.isAfterUndo() || !stored.isLatestChangeOwn()) {
            throw new IllegalArgumentException((stored.isAfterUndo()
                            ? "a change has just been taken back"
                            : "another token made the latest change")
                    + "; to take back " + latest.description() + ", give change=" + latest.id());
        }
    }

    private void takeBack(StoredReconciliation stored, Caller caller, ReconciliationChange change) {
        if (change.adjustments().isEmpty()) {
            stored.commitUndo(change, Map.of());
            return;
        }
        // No change may build on a resolution whose entry is reversed, even if this node dies half-way.
        StoredReconciliation undoing = stored.commitUndoing(change.id());
        Map<String, String> reversals = new HashMap<>();
        try {
            for (String adjustment : change.adjustments()) {
                adjustments.reverse(caller, adjustment).ifPresent(reversal -> reversals.put(adjustment, reversal));
            }
        } catch (IllegalArgumentException refused) {
            undoing.commitUndoing(null);
            throw refused;
        }
        undoing.commitUndo(change, reversals);
    }
}
