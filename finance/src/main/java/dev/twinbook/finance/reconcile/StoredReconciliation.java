package dev.twinbook.finance.reconcile;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.SequenceWriter;
import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.source.Attachment;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.ledger.control.Act;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.schemas.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** A subject's book as it was read, and the ways to replace it. Each fails if someone else has replaced it first. */
final class StoredReconciliation {
    private static final int MAX_UNDONE = 100;
    private static final int MAX_LATER_CHANGES = 100;

    /**
     * Stored as a second JSON value after the book, where a node of version 0.1.0 does not look.
     *
     * @param change the id of the change that made the book: the revision that first stored it
     * @param by the name of the token that made that change; null if version 0.1.0 did
     * @param undoing the id of a change whose adjustments are being reversed, so that no other change may follow
     * @param afterUndo whether something was taken back since that change was made
     * @param undone the latest changes that were taken back, newest first
     * @param booked null if version 0.1.0 made the change, like the findings
     */
    private record History(
            long change,
            @Nullable String by,
            @Nullable Instant time,
            @Nullable Long undoing,
            boolean afterUndo,
            List<PastChange> undone,
            @Nullable Booked booked,
            @Nullable Findings findings) {
        History withUndoing(@Nullable Long id) {
            return new History(change, by, time, id, afterUndo, undone, booked, findings);
        }

        History with(@Nullable Booked now, Findings found) {
            return new History(change, by, time, undoing, afterUndo, undone, now, found);
        }

        Booked commands() {
            return requireNonNullElse(booked, Booked.NOTHING);
        }
    }

    private record Contents(ReconciliationState book, History history) {}

    /** Another change came first. */
    static final class ConflictException extends UnavailableException {
        private static final long serialVersionUID = 1;

        ConflictException(String title) {
            super("the reconciliation of the " + title + " was changed meanwhile; run this again");
        }
    }

    private final ReconciliationSource source;
    private final ReconciliationSource.Opened opened;
    private final ReconciliationState state;
    private final History history;

    StoredReconciliation(ReconciliationSource source, ReconciliationSource.Opened opened) {
        this.source = source;
        this.opened = opened;
        Contents contents = load(attachment(), revision());
        this.state = contents.book();
        this.history = contents.history();
    }

    static StoredReconciliation open(ReconciliationSource source) {
        return new StoredReconciliation(source, source.open());
    }

    ReconciliationSource.Opened opened() {
        return opened;
    }

    ReconciliationState state() {
        return state;
    }

    Findings findings() {
        return history.findings() != null
                ? history.findings()
                : new Findings(List.of(), InterimFiles.NONE, ReceivedFile.impliedBy(state));
    }

    List<ReceivedFile> files() {
        return findings().files();
    }

    /** By the latest change. */
    Booked booked() {
        return history.commands();
    }

    long latestChangeId() {
        return history.change();
    }

    /** The other subjects that have statements, and one of this subject's accounts. */
    List<Subject> rivals() {
        return source.overlapping().stream()
                .filter(head -> load(head.book(), head.revision()).book().coverage() != null)
                .map(ReconciliationSource.Head::subject)
                .toList();
    }

    /** What the next change's book names as its previous one. */
    @Nullable
    Attachment attachment() {
        return opened.head() == null ? null : opened.head().book();
    }

    /** Empty before the first statement. */
    Optional<ReconciliationChange> latestChange() {
        return state.coverage() == null ? Optional.empty() : Optional.of(changeOf(new Contents(state, history)));
    }

    /** @throws IllegalArgumentException unless the change is the latest, or a resolution that is in force */
    ReconciliationChange undoable(long id) {
        Contents made = since(id).getFirst();
        if (id != history.change() && resolvedBy(made).isEmpty()) {
            throw new IllegalArgumentException(
                    "change " + id + " is " + made.book().change()
                            + ", and later changes build on it. Take them back first; the latest is change "
                            + history.change() + ", " + state.change());
        }
        return changeOf(made);
    }

    /** The books from that change's to the latest. */
    private Deque<Contents> since(long id) {
        Deque<Contents> books = new ArrayDeque<>(List.of(new Contents(state, history)));
        while (books.getFirst().history().change() > id
                && books.getFirst().book().coverage() != null) {
            if (books.size() > MAX_LATER_CHANGES) {
                throw new IllegalArgumentException("change " + id + " cannot be taken back, since more than "
                        + MAX_LATER_CHANGES + " changes have followed it");
            }
            books.addFirst(before(books.getFirst()));
        }
        if (books.getFirst().history().change() != id || books.getFirst().book().coverage() == null) {
            throw new IllegalArgumentException("the " + opened.subject().title() + " has no change " + id);
        }
        return books;
    }

    private ReconciliationChange changeOf(Contents made) {
        Booked booked = made.history().commands();
        List<String> adjustments = booked.byImport()
                ? booked.fees()
                : closedBy(made, before(made).book())
                        .flatMap(each -> Stream.ofNullable(each.adjustment()))
                        .distinct()
                        .toList();
        return new ReconciliationChange(made.history().change(), made.book().change(), adjustments);
    }

    private static Stream<ClosedBreak> closedBy(Contents made, ReconciliationState before) {
        return made.book().closed().stream()
                .takeWhile(each -> before.closed().isEmpty()
                        || !each.equals(before.closed().get(0)));
    }

    /** Empty for an import. The open breaks tell, since a book lists only the latest closed ones. */
    private List<Break> resolvedBy(Contents made) {
        ReconciliationState before = before(made).book();
        if (made.history().commands().byImport()
                || closedBy(made, before).noneMatch(each -> each.how() == ClosedBreak.How.RESOLVED)) {
            return List.of();
        }
        Set<Long> stillOpen = made.book().open().stream().map(Break::id).collect(Collectors.toSet());
        return before.open().stream()
                .filter(each -> !stillOpen.contains(each.id()))
                .toList();
    }

    /** Newest first, of those in force and those taken back. */
    List<PastChange> changesBefore(long id, int limit) {
        List<PastChange> changes = new ArrayList<>();
        Contents made = new Contents(state, history);
        for (int later = 0; made.book().coverage() != null && changes.size() < limit; later++) {
            Contents before = before(made);
            if (made.history().change() < id) {
                changes.add(pastChange(made, before.book(), later));
            }
            made = before;
        }
        history.undone().stream().filter(each -> each.change().id() < id).forEach(changes::add);
        return changes.stream()
                .sorted(Comparator.comparingLong(each -> -each.change().id()))
                .limit(limit)
                .toList();
    }

    /** @param later how many changes in force have followed it */
    private PastChange pastChange(Contents made, ReconciliationState before, int later) {
        Optional<String> note = closedBy(made, before)
                .filter(each -> !made.history().commands().byImport())
                .filter(each -> each.how() == ClosedBreak.How.RESOLVED)
                .map(ClosedBreak::note)
                .findFirst();
        Set<Long> wasOpen = before.open().stream().map(Break::id).collect(Collectors.toSet());
        int stayed = (int) made.book().open().stream()
                .filter(each -> wasOpen.contains(each.id()))
                .count();
        boolean undoable = later == 0 || (note.isPresent() && later <= MAX_LATER_CHANGES);
        PastChange.State status =
                Objects.equals(history.undoing(), made.history().change())
                        ? PastChange.State.UNDOING
                        : undoable ? PastChange.State.UNDOABLE : PastChange.State.BUILT_ON;
        return new PastChange(
                changeOf(made),
                made.history().by(),
                made.history().time(),
                note.orElse(null),
                made.history().commands().suggested(),
                made.book().open().size() - stayed,
                wasOpen.size() - stayed,
                status,
                null,
                null);
    }

    boolean isLatestChangeOwn() {
        return history.by() == null || history.by().equals(opened.caller());
    }

    boolean isAfterUndo() {
        return history.afterUndo();
    }

    Optional<ReconciliationChange> undone(long id) {
        return history.undone().stream()
                .map(PastChange::change)
                .filter(each -> each.id() == id)
                .findFirst();
    }

    /** @throws IllegalArgumentException if an undo has begun and not ended */
    void requireNoUndoUnderWay() {
        if (history.undoing() != null) {
            throw new IllegalArgumentException("change " + history.undoing() + " of the "
                    + opened.subject().title()
                    + " is being taken back; finish that with 'twinbook breaks --undo --change "
                    + history.undoing() + "'");
        }
    }

    /** @throws IllegalArgumentException if the undo of another change has begun and not ended */
    void requireNoUndoUnderWayBut(long id) {
        if (!Objects.equals(history.undoing(), id)) {
            requireNoUndoUnderWay();
        }
    }

    /**
     * @param added attachments that are new in the book
     * @return the change's id
     */
    long commitChange(ReconciliationState next, Booked booked, Findings findings, List<Attachment> added) {
        requireNoUndoUnderWay();
        if (!booked().feesDue().isEmpty()) {
            throw new ConflictException(opened.subject().title());
        }
        long id = revision() + 1;
        History made =
                new History(id, opened.caller(), LedgerClock.now(), null, false, history.undone(), booked, findings);
        commit(next, made, added, summaryOf(new Contents(next, made)));
        return id;
    }

    private Act.Summary summaryOf(Contents made) {
        String what = made.book().change();
        if (made.history().commands().byImport()) {
            return new Act.Summary("imported", what);
        }
        Stream<String> notes = closedBy(made, state)
                .flatMap(each -> Stream.of(each.note(), each.adjustment() == null ? "" : "booked " + each.adjustment()))
                .filter(note -> !note.isEmpty())
                .distinct();
        return new Act.Summary("resolved", Stream.concat(Stream.of(what), notes).collect(Collectors.joining("; ")));
    }

    /** Stores more about the same lines, which is no change that could be taken back. */
    void commitDetails(List<ReconciliationState.Import> imports, Findings findings, List<Attachment> added) {
        commit(state.withImports(imports), history.with(history.booked(), findings), added);
    }

    /** Stores what the latest change has booked since, so that an undo takes it back with the change. */
    void amendChange(ReconciliationState next, Booked booked, Findings findings) {
        requireNoUndoUnderWay();
        commit(next, history.with(booked, findings), List.of());
    }

    /**
     * @param undoing the id of the change whose undo begins; null if that undo was refused
     * @return the book as it is now stored
     */
    StoredReconciliation commitUndoing(@Nullable Long undoing) {
        if (Objects.equals(undoing, history.undoing())) {
            return this;
        }
        ReconciliationSource.Head head = commit(state, history.withUndoing(undoing), List.of());
        return new StoredReconciliation(source, opened.at(head));
    }

    /** @param reversals the id of each adjustment's reversal; none for one that this undo did not reverse */
    void commitUndo(ReconciliationChange change, Map<String, String> reversals) {
        Contents remaining = change.id() == history.change()
                ? before(new Contents(state, history))
                : withoutResolution(change, reversals);
        Set<String> adjustments = adjustmentsAfterUndo(state, change, reversals);
        adjustments.addAll(remaining.book().adjustments());
        // A suggested command stays booked, and its entry now needs its line.
        since(change.id()).getFirst().history().commands().suggested().forEach(adjustments::remove);
        Contents made = since(change.id()).getFirst();
        PastChange past = pastChange(made, before(made).book(), 0).undone(opened.caller(), LedgerClock.now());
        List<PastChange> undone = Stream.concat(Stream.of(past), history.undone().stream())
                .limit(MAX_UNDONE)
                .toList();
        commit(
                remaining.book().restored(adjustments, state.lastBreak()),
                new History(
                        remaining.history().change(),
                        remaining.history().by(),
                        remaining.history().time(),
                        null,
                        true,
                        undone,
                        remaining.history().booked(),
                        remaining.history().findings()),
                List.of(),
                new Act.Summary("undid", change.description()));
    }

    private static Set<String> adjustmentsAfterUndo(
            ReconciliationState book, ReconciliationChange change, Map<String, String> reversals) {
        Set<String> adjustments = new TreeSet<>(book.adjustments());
        change.adjustments().forEach(adjustments::remove);
        // An entry and its reversal cancel out, so neither needs a line of theirs.
        adjustments.addAll(reversals.keySet());
        adjustments.addAll(reversals.values());
        return adjustments;
    }

    /**
     * The latest book as if an earlier resolution had not been made. The books in between are stored again without it
     * too, or else the undo of a later change would bring it back.
     */
    private Contents withoutResolution(ReconciliationChange change, Map<String, String> reversals) {
        Deque<Contents> books = since(change.id());
        Contents resolution = books.removeFirst();
        List<Break> resolved = resolvedBy(resolution);
        Contents rewritten = before(resolution);
        for (Contents later : books) {
            rewritten = new Contents(
                    later.book()
                            .reopening(
                                    resolved,
                                    adjustmentsAfterUndo(later.book(), change, reversals),
                                    store(rewritten.book(), rewritten.history())),
                    later.history());
        }
        return rewritten;
    }

    private long revision() {
        return opened.head() == null ? 0 : opened.head().revision();
    }

    private Contents before(Contents later) {
        return load(later.book().previous(), later.history().change() - 1);
    }

    /** @param revision when it was the latest book, which is its change's id if it has no history */
    private Contents load(@Nullable Attachment stored, long revision) {
        History none = new History(revision, null, null, null, false, List.of(), null, null);
        if (stored == null) {
            return new Contents(ReconciliationState.EMPTY, none);
        }
        try (JsonParser in =
                Json.MAPPER.createParser(new GZIPInputStream(new ByteArrayInputStream(stored.load(source))))) {
            ReconciliationState read = in.readValueAs(ReconciliationState.class);
            return new Contents(read, in.nextToken() == null ? none : in.readValueAs(History.class));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Attachment store(ReconciliationState next, History nextHistory) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream zipped = new GZIPOutputStream(bytes);
                SequenceWriter out = Json.MAPPER.writer().writeValues(zipped)) {
            out.write(next).write(nextHistory);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Attachment.store(bytes.toByteArray(), source);
    }

    private ReconciliationSource.Head commit(ReconciliationState next, History nextHistory, List<Attachment> added) {
        return commit(next, nextHistory, added, null);
    }

    private ReconciliationSource.Head commit(
            ReconciliationState next, History nextHistory, List<Attachment> added, Act.@Nullable Summary summary) {
        ReconciliationSource.Head head = new ReconciliationSource.Head(
                opened.subject(),
                revision() + 1,
                store(next, nextHistory),
                next.open().size());
        if (!source.commit(new ReconciliationSource.Commit(head, added, summary))) {
            throw new ConflictException(opened.subject().title());
        }
        return head;
    }
}
