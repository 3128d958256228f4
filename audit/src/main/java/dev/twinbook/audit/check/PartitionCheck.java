package dev.twinbook.audit.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.projections.relay.EventsTopic;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.schemas.avro.PublishedEvents;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.registry.WireFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks the records of one Set's partition against its log. Repeats are allowed, and so are events of a lost
 * generation.
 */
final class PartitionCheck {
    private static final int MAX_NAMED = 1_000;

    final List<Finding> findings = new ArrayList<>();
    long reachedSeq;

    private final AuditSite site;
    private final String set;
    private final boolean keepsAll;
    private final EventsBySeq log;
    private LogHead head;
    private @Nullable Integer schemaId;

    /** The seq of the partition's first event; 0 until one is read. */
    private long firstSeq;

    private long nextOffset;

    /** @param keepsAll false if the topic has a retention, so that its first events may be gone */
    PartitionCheck(AuditSite site, String set, boolean keepsAll) {
        this.site = site;
        this.set = set;
        this.keepsAll = keepsAll;
        log = new EventsBySeq(site.log(), set);
        head = site.log().head(set);
    }

    void add(long offset, byte @Nullable [] value) {
        if (!keepsAll && offset > nextOffset) {
            // Retention has overtaken the reading, so the partition now starts here.
            firstSeq = 0;
        }
        nextOffset = offset + 1;
        if (value != null
                && reachedSeq < head.position().seq()
                && carries(value, PublishedEvents.form(log.encoded(reachedSeq + 1)))) {
            reachedSeq++;
            firstSeq = firstSeq == 0 ? reachedSeq : firstSeq;
            return;
        }
        Checkpoint checkpoint = EventsTopic.checkpointOf(set, value)
                .filter(found -> found.seq() > 0)
                .orElse(null);
        if (value == null || checkpoint == null) {
            found(Finding.Kind.EXTRA, "the record at offset " + offset, value == null ? null : show(value), null);
        } else if (isInLog(checkpoint.seq())) {
            compare(offset, value, checkpoint);
        } else if (checkpoint.generation() >= head.generation()) {
            found(
                    Finding.Kind.EXTRA,
                    "event " + checkpoint.seq() + " at offset " + offset + ", past the log's end,",
                    show(value),
                    null);
        }
    }

    /** @param sentSeq how far the relay had got before the partition was read */
    void finish(long sentSeq) {
        if (firstSeq == 0) {
            reachedSeq = sentSeq;
        }
        long trimmedSeq = firstSeq == 0 ? sentSeq : firstSeq - 1;
        // With nothing sent yet, the relay is about to send the beginning.
        if (keepsAll && sentSeq > 0 && trimmedSeq > 0) {
            missing(1, trimmedSeq);
        }
    }

    private void missing(long fromSeq, long toSeq) {
        found(Finding.Kind.MISSING, "the stretch of seqs " + fromSeq + " to " + toSeq, null, null);
    }

    private boolean isInLog(long seq) {
        if (seq > head.position().seq()) {
            head = site.log().head(set);
        }
        return seq <= head.position().seq();
    }

    private void compare(long offset, byte[] value, Checkpoint checkpoint) {
        byte[] expected = PublishedEvents.form(log.encoded(checkpoint.seq()));
        if (checkpoint.generation() > 0 && checkpoint.generation() < log.generation()) {
            return;
        }
        if (firstSeq == 0 || (checkpoint.seq() == 1 && firstSeq > 1)) {
            // A topic that was made anew can get a few late events before the relay starts again from seq 1.
            firstSeq = checkpoint.seq();
            reachedSeq = checkpoint.seq();
        } else if (checkpoint.seq() > reachedSeq + 1) {
            missing(reachedSeq + 1, checkpoint.seq() - 1);
        }
        reachedSeq = Math.max(reachedSeq, checkpoint.seq());
        // A record in an earlier schema has other bytes, so only its first fields are compared.
        boolean right = carries(value, expected)
                || carries(value, PublishedEvents.shortened(expected))
                || (WireFormat.schemaId(value) != currentSchemaId()
                        && checkpoint.equals(Checkpoint.of(Schemas.EVENTS.decode(expected))));
        if (!right) {
            found(
                    Finding.Kind.WRONG,
                    "event " + checkpoint.seq() + " at offset " + offset,
                    show(value),
                    Json.write(Schemas.EVENTS.decode(expected)));
        }
    }

    private int currentSchemaId() {
        if (schemaId == null) {
            schemaId = site.eventSchemaId().getAsInt();
        }
        return schemaId;
    }

    private static boolean carries(byte[] value, byte[] event) {
        return WireFormat.isFramed(value)
                && Arrays.equals(value, WireFormat.HEADER_BYTES, value.length, event, 0, event.length);
    }

    private static String show(byte[] value) {
        try {
            return Json.write(
                    Schemas.EVENTS.decode(value, WireFormat.HEADER_BYTES, value.length - WireFormat.HEADER_BYTES));
        } catch (RuntimeException notAnEvent) {
            return new String(value, UTF_8);
        }
    }

    private void found(Finding.Kind kind, String subject, @Nullable String found, @Nullable String expected) {
        if (findings.size() < MAX_NAMED) {
            findings.add(new Finding(Finding.Store.TOPIC, TopicCheck.COPY, set, kind, subject, found, expected, false));
        }
    }
}
