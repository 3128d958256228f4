package dev.twinbook.audit.reconcile;

import static java.util.Objects.requireNonNull;

import dev.twinbook.audit.reconcile.desk.Desk;
import dev.twinbook.audit.reconcile.desk.Desks;
import dev.twinbook.audit.reconcile.desk.Subject;
import dev.twinbook.audit.reconcile.match.Break;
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
    private static final int LONGEST_NOTE = 1_000;

    /** @param change its id; null where another request has made the same resolution at the same time */
    public record Resolved(List<BreakView> breaks, @Nullable Long change) {}

    private final Desks desks;
    private final Adjustments adjustments;
    private final InstantSource clock;

    public Breaks(Desks desks, Adjustments adjustments, InstantSource clock) {
        this.desks = desks;
        this.adjustments = adjustments;
        this.clock = clock;
    }

    /** Oldest first; of every subject where none is given. */
    public List<BreakView> open(@Nullable Subject subject, Caller caller) {
        return list(
                        subject,
                        caller,
                        head -> head.openBreaks() > 0,
                        (book, opened) -> BreakView.ofOpen(book.open(), opened, clock.instant()))
                .sorted(Comparator.comparing(BreakView::since))
                .toList();
    }

    /** The latest of each subject, newest first. */
    public List<BreakView> closed(@Nullable Subject subject, Caller caller) {
        return list(subject, caller, head -> true, (book, opened) -> BreakView.ofClosed(book.closed(), opened))
                .sorted(Comparator.comparing((BreakView view) -> requireNonNull(view.closedAt()))
                        .reversed())
                .toList();
    }

    private Stream<BreakView> list(
            @Nullable Subject only,
            Caller caller,
            Predicate<Desk.Head> wanted,
            BiFunction<Book, Desk.Opened, List<BreakView>> views) {
        return (only != null
                        ? Stream.of(only)
                        : desks.heads().stream().filter(wanted).map(Desk.Head::subject))
                .flatMap(subject -> {
                    StoredBook stored = StoredBook.open(desks.of(subject, caller));
                    return views.apply(stored.book(), stored.opened()).stream();
                });
    }

    /** @param counter the account against which each difference is booked; null to book nothing */
    public Resolved resolve(Subject subject, Caller caller, List<Long> ids, String note, @Nullable String counter) {
        if (ids.isEmpty()
                || note.isBlank()
                || note.length() > LONGEST_NOTE
                || note.codePoints().anyMatch(Breaks::isUnstorable)) {
            throw new IllegalArgumentException(
                    "give the ids of breaks, and a note of one line and at most " + LONGEST_NOTE + " characters");
        }
        if (counter != null && ids.size() > 1) {
            throw new IllegalArgumentException("an adjusting entry resolves one break at a time");
        }
        Desk desk = desks.of(subject, caller);
        StoredBook stored = StoredBook.open(desk);
        stored.requireNoUndoUnderWay();
        if (counter == null) {
            return close(stored, ids, note, null);
        }
        Break chosen = openBreak(stored.book(), ids.get(0)).orElseThrow(() -> notOpen(subject, ids.get(0)));
        boolean mirror = requireNonNull(stored.book().coverage()).mirror();
        String adjustment = adjustments.book(caller, subject, mirror, chosen, counter, note);
        try {
            return close(stored, ids, note, adjustment);
        } catch (StoredBook.ConflictException e) {
            return closeAfterConflict(StoredBook.open(desk), caller, chosen, note, adjustment);
        }
    }

    /** The entry is booked, so it must either close its break or be reversed. */
    private Resolved closeAfterConflict(
            StoredBook stored, Caller caller, Break chosen, String note, String adjustment) {
        if (openBreak(stored.book(), chosen.id())
                .filter(now -> now.difference().equals(chosen.difference()))
                .isPresent()) {
            return close(stored, List.of(chosen.id()), note, adjustment);
        }
        List<ClosedBreak> same = stored.book().closed().stream()
                .filter(each -> adjustment.equals(each.adjustment()))
                .toList();
        if (!same.isEmpty()) {
            return new Resolved(BreakView.ofClosed(same, stored.opened()), null);
        }
        adjustments.reverse(caller, adjustment);
        throw new IllegalArgumentException(
                "break " + chosen.id() + " was closed or changed meanwhile, so its adjusting entry was reversed");
    }

    private static Optional<Break> openBreak(Book book, long id) {
        return book.open().stream().filter(each -> each.id() == id).findFirst();
    }

    private static IllegalArgumentException notOpen(Subject subject, long id) {
        return new IllegalArgumentException("the " + subject.title() + " has no open break " + id);
    }

    private Resolved close(StoredBook stored, List<Long> ids, String note, @Nullable String adjustment) {
        Desk.Opened opened = stored.opened();
        Book book = stored.book();
        Map<Long, Break> open = new LinkedHashMap<>();
        book.open().forEach(each -> open.put(each.id(), each));
        Set<String> booked = new TreeSet<>(book.adjustments());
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
                            Tally.of(currency, book.tallies()).resolve(chosen.atOpening(), amount));
            resolved.add(new ClosedBreak(
                    chosen, ClosedBreak.How.RESOLVED, clock.instant(), opened.caller(), note, adjustment));
        }
        String change = ids.size() == 1
                ? "the resolution of break " + ids.get(0)
                : "the resolution of " + ids.size() + " breaks";
        Book next = new Book(
                book.coverage(),
                book.tallies(),
                book.imports(),
                List.copyOf(open.values()),
                book.closedWith(resolved),
                booked,
                book.lastBreak(),
                change,
                stored.attachment());
        return new Resolved(BreakView.ofClosed(resolved, opened), stored.commitChange(next, List.of()));
    }

    private static boolean isUnstorable(int codePoint) {
        return Character.isISOControl(codePoint) || Character.getType(codePoint) == Character.SURROGATE;
    }

    /**
     * Takes back the latest import or resolution, and reverses its adjusting entries.
     *
     * @param id of that change; null for whichever is the latest. With an id it is safe to repeat
     * @param dryRun whether only to say what it would take back
     */
    public Change undo(Subject subject, Caller caller, @Nullable Long id, boolean dryRun) {
        Desk desk = desks.of(subject, caller);
        StoredBook stored = StoredBook.open(desk);
        Optional<Change> done = id == null ? Optional.empty() : stored.undone(id);
        if (done.isPresent()) {
            return done.get();
        }
        Change latest = stored.latestChange()
                .orElseThrow(() ->
                        new IllegalArgumentException("the " + subject.title() + " has no statement to take back"));
        if (id != null && id != latest.id()) {
            throw new IllegalArgumentException("only the latest change of the " + subject.title()
                    + " can be taken back. That is change " + latest.id() + ", " + latest.description()
                    + ", and not change " + id);
        }
        if (dryRun) {
            return latest;
        }
        if (latest.adjustments().isEmpty()) {
            stored.commitUndo(latest, Map.of());
            return latest;
        }
        // No change may build on a resolution whose entry is reversed, even if this node dies half-way.
        StoredBook undoing = stored.commitUndoing(true);
        Map<String, String> reversals = new HashMap<>();
        try {
            for (String adjustment : latest.adjustments()) {
                adjustments.reverse(caller, adjustment).ifPresent(reversal -> reversals.put(adjustment, reversal));
            }
        } catch (IllegalArgumentException refused) {
            undoing.commitUndoing(false);
            throw refused;
        }
        undoing.commitUndo(latest, reversals);
        return latest;
    }
}
