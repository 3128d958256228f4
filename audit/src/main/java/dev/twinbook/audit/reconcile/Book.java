package dev.twinbook.audit.reconcile;

import dev.twinbook.audit.reconcile.desk.Attachment;
import dev.twinbook.audit.reconcile.desk.Desk;
import dev.twinbook.audit.reconcile.match.Break;
import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.schemas.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one subject's statements. Each change stores it anew, as an attachment.
 *
 * @param coverage null before the first statement
 * @param tallies by currency
 * @param closed the latest, newest first; earlier books hold the rest
 * @param adjustments the ids of adjusting commands whose entries no statement has covered yet
 * @param change what made this book of the previous one
 */
record Book(
        @Nullable Coverage coverage,
        Map<String, Tally> tallies,
        List<Import> imports,
        List<Break> open,
        List<ClosedBreak> closed,
        Set<String> adjustments,
        long lastBreak,
        String change,
        @Nullable Attachment previous) {
    static final Book EMPTY = new Book(null, Map.of(), List.of(), List.of(), List.of(), Set.of(), 0, "", null);

    private static final int MOST_CLOSED = 1_000;

    /** @param lines the fingerprints of those that were new */
    record Import(String file, LocalDate from, LocalDate to, Instant time, String by, Attachment lines) {}

    static Book load(@Nullable Attachment stored, Desk desk) {
        if (stored == null) {
            return EMPTY;
        }
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(stored.load(desk)))) {
            return Json.MAPPER.readValue(in, Book.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Book of(Desk.Opened opened, Desk desk) {
        return load(stored(opened), desk);
    }

    static @Nullable Attachment stored(Desk.Opened opened) {
        return opened.head() == null ? null : opened.head().book();
    }

    /** @throws UnavailableException if another change came first */
    void commit(Desk.Opened opened, Desk desk, List<Attachment> added) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            Json.MAPPER.writeValue(out, this);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        long revision = opened.head() == null ? 1 : opened.head().revision() + 1;
        Desk.Head head =
                new Desk.Head(opened.subject(), revision, Attachment.store(bytes.toByteArray(), desk), open.size());
        if (!desk.commit(new Desk.Commit(head, added))) {
            throw new UnavailableException(
                    "the reconciliation of the " + opened.subject().title() + " was changed meanwhile; run this again");
        }
    }

    List<ClosedBreak> closedWith(List<ClosedBreak> more) {
        return Stream.concat(more.stream(), closed.stream()).limit(MOST_CLOSED).toList();
    }
}
