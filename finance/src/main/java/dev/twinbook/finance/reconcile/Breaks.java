package dev.twinbook.finance.reconcile;

import static java.util.Objects.requireNonNull;

import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.reconcile.source.ReconciliationSources;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists and resolves breaks, and takes changes back. Wrong requests throw IllegalArgumentException. */
public final class Breaks {
    private static final int MAX_NOTE = 1_000;

    /**
     * @param change its id; null where another request has made the same resolution at the same time
     * @param awaitingApproval the adjusting entry, if the breaks close only once that is approved
     */
    public record Resolved(
            List<BreakView> breaks,
            @Nullable Long change,
            @Nullable String awaitingApproval) {
        Resolved(List<BreakView> breaks, @Nullable Long change) {
            this(breaks, change, null);
        }
    }

    private final ReconciliationSources sources;
    private final Adjustments adjustments;
    private final InstantSource clock;
    private final AwaitedChanges awaited;

    public Breaks(ReconciliationSources sources, Adjustments adjustments, InstantSource clock) {
        this.sources = sources;
        this.adjustments = adjustments;
        this.clock = clock;
        this.awaited = new AwaitedChanges(sources, adjustments, this);
    }

    /** Closes the breaks, and takes back the changes, whose commands have been approved. It is quick if none waits. */
    public void finishApproved(String city) {
        awaited.finishDecided(city);
    }

    /** Oldest first; of every subject where none is given. */
    public List<BreakView> open(@Nullable Subject subject, Caller caller) {
        return list(
                        subject,
                        caller,
                        head -> head.openBreaks() > 0,
                        stored -> BreakView.ofOpen(
                                stored.state().open(),
                                stored.findings().suggestions(),
                                stored.opened(),
                                clock.instant()))
                .sorted(Comparator.comparing(BreakView::since))
                .toList();
    }

    /** The latest of each subject, newest first. */
    public List<BreakView> closed(@Nullable Subject subject, Caller caller) {
        return list(
                        subject,
                        caller,
                        head -> true,
                        stored -> BreakView.ofClosed(stored.state().closed(), stored.opened()))
                .sorted(Comparator.comparing((BreakView view) -> requireNonNull(view.closedAt()))
                        .reversed())
                .toList();
    }

    private Stream<BreakView> list(
            @Nullable Subject only,
            Caller caller,
            Predicate<ReconciliationSource.Head> wanted,
            Function<StoredReconciliation, List<BreakView>> views) {
        finishApproved(caller.origin().city());
        return (only != null
                        ? Stream.of(only)
                        : sources.heads().stream().filter(wanted).map(ReconciliationSource.Head::subject))
                .flatMap(subject -> {
                    StoredReconciliation stored = StoredReconciliation.open(sources.of(subject, caller));
                    return views.apply(stored).stream();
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
        if (counter != null && ids.size() > CommandLimits.LEGS) {
            throw new IllegalArgumentException("at most " + CommandLimits.LEGS + " breaks can be adjusted at once");
        }
        StoredReconciliation stored = openForChange(subject, caller);
        stored.requireNoUndoUnderWay();
        List<Break> chosen = openBreaks(stored, ids);
        if (counter == null) {
            return close(stored, chosen, note, null);
        }
        boolean mirror = requireNonNull(stored.state().coverage()).mirror();
        Reply booked = adjustments.book(caller, subject, mirror, chosen, counter, note);
        String adjustment = requireNonNull(booked.id());
        if (booked.status() == Status.PENDING) {
            AwaitedChange.resolution(subject, caller, adjustment, chosen, note).store(sources, caller);
            return new Resolved(List.of(), null, adjustment);
        }
        try {
            return close(stored, chosen, note, adjustment);
        } catch (StoredReconciliation.ConflictException e) {
            return closeAfterConflict(openForChange(subject, caller), caller, chosen, note, adjustment);
        }
    }

    /** Books the commands that these breaks suggest, and closes the breaks. It is safe to repeat. */
    public Resolved bookSuggested(Subject subject, Caller caller, List<Long> ids) {
        StoredReconciliation stored = openForChange(subject, caller);
        Set<Long> chosen = Set.copyOf(ids);
        Set<Long> suggesting = stored.findings().suggestions().stream()
                .flatMap(each -> each.breaks().stream())
                .collect(Collectors.toSet());
        List<ClosedBreak> closed = stored.state().closed().stream()
                .filter(each -> chosen.contains(each.was().id()) && each.note().startsWith(BreakBooker.BOOKED_BY))
                .toList();
        if (!chosen.isEmpty() && closed.size() == chosen.size()) {
            return new Resolved(BreakView.ofClosed(closed, stored.opened()), null);
        }
        if (chosen.isEmpty() || !openBreaks(stored, ids).stream().allMatch(each -> suggesting.contains(each.id()))) {
            throw new IllegalArgumentException("give the ids of breaks that suggest a command");
        }
        BreakBooker.Outcome outcome = breakBooker(subject, caller).bookSuggested(chosen::contains, null);
        if (outcome.change() == null) {
            throw new IllegalArgumentException(
                    outcome.notes().isEmpty()
                            ? "the books have changed since the import, so nothing was booked; reconcile the file again"
                            : String.join("; ", outcome.notes()));
        }
        return new Resolved(BreakView.ofClosed(outcome.closed(), stored.opened()), outcome.change());
    }

    public ImportBooker booker(Subject subject, Caller caller) {
        return breakBooker(subject, caller);
    }

    private BreakBooker breakBooker(Subject subject, Caller caller) {
        return new BreakBooker(sources, adjustments, clock, subject, caller);
    }

    /** The subject with statements that these names are a part of; else the names themselves. */
    public Subject subjectOf(Subject named, Caller caller) {
        boolean mayBePart = sources.heads().stream()
                .anyMatch(
                        head -> !head.subject().equals(named) && head.subject().includes(named));
        return !mayBePart
                ? named
                : StoredReconciliation.open(sources.of(named, caller)).rivals().stream()
                        .filter(other -> other.includes(named))
                        .findFirst()
                        .orElse(named);
    }

    /** With the fees booked that an interrupted import has left. */
    StoredReconciliation openForChange(Subject subject, Caller caller) {
        StoredReconciliation stored = StoredReconciliation.open(sources.of(subject, caller));
        if (stored.booked().feesDue().isEmpty()) {
            return stored;
        }
        breakBooker(subject, caller).bookFeesDue();
        return StoredReconciliation.open(sources.of(subject, caller));
    }

    /** The entry is booked, so it must either close its breaks or be reversed. */
    private Resolved closeAfterConflict(
            StoredReconciliation stored, Caller caller, List<Break> chosen, String note, String adjustment) {
        Map<Long, Break> open = stored.state().openById();
        if (chosen.stream()
                .allMatch(each -> Optional.ofNullable(open.get(each.id()))
                        .filter(now -> now.difference().equals(each.difference()))
                        .isPresent())) {
            return close(stored, chosen, note, adjustment);
        }
        List<ClosedBreak> same = stored.state().closed().stream()
                .filter(each -> adjustment.equals(each.adjustment()))
                .toList();
        if (!same.isEmpty()) {
            return new Resolved(BreakView.ofClosed(same, stored.opened()), null);
        }
        // The entry explains nothing, so taking it back needs no approval.
        adjustments.reverse(Caller.system(caller.origin().city()), adjustment, sources.zone());
        throw new IllegalArgumentException(
                "a break was closed or changed meanwhile, so the adjusting entry was reversed");
    }

    /** In the order of their ids. */
    private static List<Break> openBreaks(StoredReconciliation stored, List<Long> ids) {
        Map<Long, Break> open = stored.state().openById();
        return new TreeSet<>(ids)
                .stream()
                        .map(id -> Optional.ofNullable(open.get(id))
                                .orElseThrow(() -> new IllegalArgumentException(
                                        "the " + stored.opened().subject().title() + " has no open break " + id)))
                        .toList();
    }

    Resolved close(StoredReconciliation stored, List<Break> chosen, String note, @Nullable String adjustment) {
        ReconciliationSource.Opened opened = stored.opened();
        List<ClosedBreak> resolved = chosen.stream()
                .map(each -> new ClosedBreak(
                        each, ClosedBreak.How.RESOLVED, clock.instant(), opened.caller(), note, adjustment))
                .toList();
        String change = chosen.size() == 1
                ? "the resolution of break " + chosen.get(0).id()
                : "the resolution of " + chosen.size() + " breaks";
        ReconciliationState next = stored.state()
                .resolving(resolved, Stream.ofNullable(adjustment).toList())
                .asChange(change, stored.attachment());
        return new Resolved(
                BreakView.ofClosed(resolved, opened),
                stored.commitChange(next, Booked.NOTHING, stored.findings(), List.of()));
    }

    static boolean isUnstorable(int codePoint) {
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
        StoredReconciliation stored =
                dryRun ? StoredReconciliation.open(sources.of(subject, caller)) : openForChange(subject, caller);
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
        List<String> awaiting = new ArrayList<>();
        try {
            for (String adjustment : change.adjustments()) {
                adjustments.reverse(caller, adjustment, sources.zone()).ifPresent(reply -> {
                    reversals.put(adjustment, reply.id());
                    if (reply.status() == Status.PENDING) {
                        awaiting.add(reply.id());
                    }
                });
            }
        } catch (IllegalArgumentException refused) {
            // With some of its entries reversed, the change is no longer whole, and the undo must be finished.
            if (reversals.isEmpty()) {
                undoing.commitUndoing(null);
            }
            throw refused;
        }
        if (!awaiting.isEmpty()) {
            AwaitedChange.undo(stored.opened().subject(), caller, awaiting, change.id())
                    .store(sources, caller);
            throw new IllegalArgumentException(
                    "the change is taken back once someone else approves " + String.join(" and ", awaiting));
        }
        undoing.commitUndo(change, reversals);
    }

    /** Ends an undo whose reversals were not approved. With some entries reversed, it must be asked for again. */
    void abandonUndo(Subject subject, Caller caller, long id) {
        StoredReconciliation stored = StoredReconciliation.open(sources.of(subject, caller));
        if (stored.undone(id).isEmpty()
                && stored.undoable(id).adjustments().stream()
                        .flatMap(adjustment -> adjustments.receipt(adjustment).stream())
                        .noneMatch(IdempotencyRecord::reversed)) {
            stored.requireNoUndoUnderWayBut(id);
            stored.commitUndoing(null);
        }
    }
}
