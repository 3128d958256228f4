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
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists and resolves breaks, and takes changes back. Wrong requests throw IllegalArgumentException. */
public final class Breaks {
    private static final int LONGEST_NOTE = 1_000;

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
                    Desk desk = desks.of(subject, caller);
                    Desk.Opened opened = desk.open();
                    return views.apply(Book.of(opened, desk), opened).stream();
                });
    }

    /** @param counter the account against which each difference is booked; null to book nothing */
    public List<BreakView> resolve(
            Subject subject, Caller caller, List<Long> ids, String note, @Nullable String counter) {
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
        Desk.Opened opened = desk.open();
        Book book = Book.of(opened, desk);
        Map<Long, Break> open = new LinkedHashMap<>();
        book.open().forEach(each -> open.put(each.id(), each));
        Set<String> booked = new TreeSet<>(book.adjustments());
        List<ClosedBreak> resolved = new ArrayList<>();
        for (long id : new LinkedHashSet<>(ids)) {
            Break chosen = open.remove(id);
            if (chosen == null) {
                throw new IllegalArgumentException("the " + subject.title() + " has no open break " + id);
            }
            String adjustment = null;
            if (counter != null) {
                adjustment = adjustments.book(
                        caller, subject, requireNonNull(book.coverage()).mirror(), chosen, counter, note);
                booked.add(adjustment);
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
        new Book(
                        book.coverage(),
                        book.tallies(),
                        book.imports(),
                        List.copyOf(open.values()),
                        book.closedWith(resolved),
                        booked,
                        book.lastBreak(),
                        change,
                        Book.stored(opened))
                .commit(opened, desk, List.of());
        return BreakView.ofClosed(resolved, opened);
    }

    private static boolean isUnstorable(int codePoint) {
        return Character.isISOControl(codePoint) || Character.getType(codePoint) == Character.SURROGATE;
    }

    /** Takes back the latest import or resolution, and says which it was. An adjusting entry stays in the books. */
    public String undo(Subject subject, Caller caller) {
        Desk desk = desks.of(subject, caller);
        Desk.Opened opened = desk.open();
        Book latest = Book.of(opened, desk);
        if (latest.coverage() == null) {
            throw new IllegalArgumentException("the " + subject.title() + " has no statement to take back");
        }
        Book earlier = Book.load(latest.previous(), desk);
        // Ids are never used again, since adjusting commands are named by them.
        new Book(
                        earlier.coverage(),
                        earlier.tallies(),
                        earlier.imports(),
                        earlier.open(),
                        earlier.closed(),
                        earlier.adjustments(),
                        latest.lastBreak(),
                        earlier.change(),
                        earlier.previous())
                .commit(opened, desk, List.of());
        return latest.change();
    }
}
