package dev.twinbook.finance.reconcile;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.SequenceWriter;
import dev.twinbook.finance.reconcile.source.Attachment;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.runtime.UnavailableException;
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
final class StoredReconciliation {
    private static final int MAX_UNDONE = 100;

    /**
     * Stored as a second JSON value after the book, where a node of version 0.1.0 does not look.
     *
     * @param change the id of the change that made the book: the revision that first stored it
     * @param undoing whether that change's adjustments are being reversed, so that no other change may follow it
     * @param undone the latest changes that were taken back, newest first
     */
    private record History(long change, boolean undoing, List<ReconciliationChange> undone) {}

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

    /** What the next change's book names as its previous one. */
    @Nullable
    Attachment attachment() {
        return opened.head() == null ? null : opened.head().book();
    }

    /** Empty before the first statement. */
    Optional<ReconciliationChange> latestChange() {
        if (state.coverage() == null) {
            return Optional.empty();
        }
        List<ClosedBreak> before = previous().book().closed();
        List<String> adjustments = state.closed().stream()
                .takeWhile(each -> before.isEmpty() || !each.equals(before.get(0)))
                .flatMap(each -> Stream.ofNullable(each.adjustment()))
                .toList();
        return Optional.of(new ReconciliationChange(history.change(), state.change(), adjustments));
    }

    Optional<ReconciliationChange> undone(long id) {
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
    long commitChange(ReconciliationState next, List<Attachment> added) {
        requireNoUndoUnderWay();
        long id = revision() + 1;
        commit(next, new History(id, false, history.undone()), added);
        return id;
    }

    /** Stores more about the same lines, which is no change that could be taken back. */
    void commitDetails(List<ReconciliationState.Import> imports, Attachment added) {
        commit(state.withImports(imports), history, List.of(added));
    }

    /** @return the book as it is now stored */
    StoredReconciliation commitUndoing(boolean undoing) {
        if (undoing == history.undoing()) {
            return this;
        }
        ReconciliationSource.Head head =
                commit(state, new History(history.change(), undoing, history.undone()), List.of());
        return new StoredReconciliation(
                source,
                new ReconciliationSource.Opened(
                        opened.subject(), head, opened.zone(), opened.assets(), opened.currencies(), opened.caller()));
    }

    /** @param reversals the id of each adjustment's reversal; none for one that this undo did not reverse */
    void commitUndo(ReconciliationChange change, Map<String, String> reversals) {
        Contents previous = previous();
        Set<String> adjustments = new TreeSet<>(state.adjustments());
        change.adjustments().forEach(adjustments::remove);
        // An entry and its reversal cancel out, so neither needs a line of theirs.
        adjustments.addAll(reversals.keySet());
        adjustments.addAll(reversals.values());
        adjustments.addAll(previous.book().adjustments());
        List<ReconciliationChange> undone = Stream.concat(Stream.of(change), history.undone().stream())
                .limit(MAX_UNDONE)
                .toList();
        commit(
                previous.book().restored(adjustments, state.lastBreak()),
                new History(previous.history().change(), false, undone),
                List.of());
    }

    private long revision() {
        return opened.head() == null ? 0 : opened.head().revision();
    }

    private Contents previous() {
        return load(state.previous(), history.change() - 1);
    }

    /** @param revision when it was the latest book, which is its change's id if it has no history */
    private Contents load(@Nullable Attachment stored, long revision) {
        History none = new History(revision, false, List.of());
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

    private ReconciliationSource.Head commit(ReconciliationState next, History nextHistory, List<Attachment> added) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream zipped = new GZIPOutputStream(bytes);
                SequenceWriter out = Json.MAPPER.writer().writeValues(zipped)) {
            out.write(next).write(nextHistory);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ReconciliationSource.Head head = new ReconciliationSource.Head(
                opened.subject(),
                revision() + 1,
                Attachment.store(bytes.toByteArray(), source),
                next.open().size());
        if (!source.commit(new ReconciliationSource.Commit(head, added))) {
            throw new ConflictException(opened.subject().title());
        }
        return head;
    }
}
