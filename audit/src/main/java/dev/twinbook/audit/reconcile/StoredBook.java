package dev.twinbook.audit.reconcile;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.SequenceWriter;
import dev.twinbook.audit.reconcile.desk.Attachment;
import dev.twinbook.audit.reconcile.desk.Desk;
import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.schemas.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** A subject's book as it was read, and the ways to replace it. Each fails if someone else has replaced it first. */
final class StoredBook {
    private static final int MAX_UNDONE = 100;

    /**
     * Stored as a second JSON value after the book, where a node of version 0.1.0 does not look.
     *
     * @param change the id of the change that made the book: the revision that first stored it
     * @param undoing whether that change's adjustments are being reversed, so that no other change may follow it
     * @param undone the latest changes that were taken back, newest first
     */
    private record History(long change, boolean undoing, List<Change> undone) {}

    private record Contents(Book book, History history) {}

    /** Another change came first. */
    static final class ConflictException extends UnavailableException {
        private static final long serialVersionUID = 1;

        ConflictException(String title) {
            super("the reconciliation of the " + title + " was changed meanwhile; run this again");
        }
    }

    private final Desk desk;
    private final Desk.Opened opened;
    private final Book book;
    private final History history;

    StoredBook(Desk desk, Desk.Opened opened) {
        this.desk = desk;
        this.opened = opened;
        Contents contents = load(attachment(), revision());
        this.book = contents.book();
        this.history = contents.history();
    }

    static StoredBook open(Desk desk) {
        return new StoredBook(desk, desk.open());
    }

    Desk.Opened opened() {
        return opened;
    }

    Book book() {
        return book;
    }

    /** What the next change's book names as its previous one. */
    @Nullable
    Attachment attachment() {
        return opened.head() == null ? null : opened.head().book();
    }

    /** Empty before the first statement. */
    Optional<Change> latestChange() {
        if (book.coverage() == null) {
            return Optional.empty();
        }
        List<ClosedBreak> before = previous().book().closed();
        List<String> adjustments = book.closed().stream()
                .takeWhile(each -> before.isEmpty() || !each.equals(before.get(0)))
                .flatMap(each -> Stream.ofNullable(each.adjustment()))
                .toList();
        return Optional.of(new Change(history.change(), book.change(), adjustments));
    }

    Optional<Change> undone(long id) {
        return history.undone().stream().filter(each -> each.id() == id).findFirst();
    }

    /** @throws IllegalArgumentException if an undo has begun and not ended */
    void requireNoUndoUnderWay() {
        if (history.undoing()) {
            throw new IllegalArgumentException("change " + history.change() + " of the "
                    + opened.subject().title()
                    + " is being taken back; finish that with 'twinbook breaks --undo --change "
                    + history.change() + "'");
        }
    }

    /**
     * @param added attachments that are new in the book
     * @return the change's id
     */
    long commitChange(Book next, List<Attachment> added) {
        requireNoUndoUnderWay();
        long id = revision() + 1;
        commit(next, new History(id, false, history.undone()), added);
        return id;
    }

    /** Stores more about the same lines, which is no change that could be taken back. */
    void commitDetails(List<Book.Import> imports, Attachment added) {
        commit(book.withImports(imports), history, List.of(added));
    }

    /** @return the book as it is now stored */
    StoredBook commitUndoing(boolean undoing) {
        if (undoing == history.undoing()) {
            return this;
        }
        Desk.Head head = commit(book, new History(history.change(), undoing, history.undone()), List.of());
        return new StoredBook(
                desk,
                new Desk.Opened(
                        opened.subject(), head, opened.zone(), opened.assets(), opened.currencies(), opened.caller()));
    }

    /** @param reversals the id of each adjustment's reversal; none for one that this undo did not reverse */
    void commitUndo(Change change, Map<String, String> reversals) {
        Contents previous = previous();
        Set<String> adjustments = new TreeSet<>(book.adjustments());
        change.adjustments().forEach(adjustments::remove);
        // An entry and its reversal cancel out, so neither needs a line of theirs.
        adjustments.addAll(reversals.keySet());
        adjustments.addAll(reversals.values());
        adjustments.addAll(previous.book().adjustments());
        List<Change> undone = Stream.concat(Stream.of(change), history.undone().stream())
                .limit(MAX_UNDONE)
                .toList();
        commit(
                previous.book().restored(adjustments, book.lastBreak()),
                new History(previous.history().change(), false, undone),
                List.of());
    }

    private long revision() {
        return opened.head() == null ? 0 : opened.head().revision();
    }

    private Contents previous() {
        return load(book.previous(), history.change() - 1);
    }

    /** @param revision when it was the latest book, which is its change's id if it has no history */
    private Contents load(@Nullable Attachment stored, long revision) {
        History none = new History(revision, false, List.of());
        if (stored == null) {
            return new Contents(Book.EMPTY, none);
        }
        try (JsonParser in =
                Json.MAPPER.createParser(new GZIPInputStream(new ByteArrayInputStream(stored.load(desk))))) {
            Book read = in.readValueAs(Book.class);
            return new Contents(read, in.nextToken() == null ? none : in.readValueAs(History.class));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Desk.Head commit(Book next, History nextHistory, List<Attachment> added) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream zipped = new GZIPOutputStream(bytes);
                SequenceWriter out = Json.MAPPER.writer().writeValues(zipped)) {
            out.write(next).write(nextHistory);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Desk.Head head = new Desk.Head(
                opened.subject(),
                revision() + 1,
                Attachment.store(bytes.toByteArray(), desk),
                next.open().size());
        if (!desk.commit(new Desk.Commit(head, added))) {
            throw new ConflictException(opened.subject().title());
        }
        return head;
    }
}
