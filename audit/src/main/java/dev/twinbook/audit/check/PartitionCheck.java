package dev.twinbook.audit.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.job.AuditSite;
import dev.twinbook.ledger.log.Head;
import dev.twinbook.replication.projection.Mark;
import dev.twinbook.replication.relay.EventsTopic;
import dev.twinbook.schemas.avro.Published;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.registry.WireFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds the records of one Set's partition against its log. Repeats are allowed, and so are events of a lost generation. */
final class PartitionCheck {
    private static final int MOST_NAMED = 1_000;

    final List<Finding> findings = new ArrayList<>();
    long reachedSeq;
    boolean aheadOfLog;

    private final AuditSite site;
    private final String set;
    private final boolean fromFirstEvent;
    private final EventsBySeq log;
    private Head head;
    private @Nullable Integer schemaId;

    PartitionCheck(AuditSite site, String set, boolean fromFirstEvent) {
        this.site = site;
        this.set = set;
        this.fromFirstEvent = fromFirstEvent;
        log = new EventsBySeq(site.log(), set);
        head = site.log().head(set);
    }

    void add(long offset, byte @Nullable [] value) {
        if (value != null
                && reachedSeq < head.position().seq()
                && carries(value, Published.form(log.encoded(reachedSeq + 1)))) {
            reachedSeq++;
            return;
        }
        Mark mark =
                EventsTopic.markOf(set, value).filter(found -> found.seq() > 0).orElse(null);
        if (value == null || mark == null) {
            found(Finding.Kind.EXTRA, "the record at offset " + offset, value == null ? null : show(value), null);
        } else if (isInLog(mark.seq())) {
            compare(offset, value, mark);
        } else if (mark.generation() >= head.generation()) {
            aheadOfLog = true;
            found(
                    Finding.Kind.EXTRA,
                    "event " + mark.seq() + " at offset " + offset + ", past the log's end,",
                    show(value),
                    null);
        }
    }

    private boolean isInLog(long seq) {
        if (seq > head.position().seq()) {
            head = site.log().head(set);
        }
        return seq <= head.position().seq();
    }

    private void compare(long offset, byte[] value, Mark mark) {
        byte[] expected = Published.form(log.encoded(mark.seq()));
        if (mark.generation() > 0 && mark.generation() < log.generation()) {
            return;
        }
        if (mark.seq() > reachedSeq + 1 && (fromFirstEvent || reachedSeq > 0)) {
            found(
                    Finding.Kind.MISSING,
                    "the stretch of seqs " + (reachedSeq + 1) + " to " + (mark.seq() - 1),
                    null,
                    null);
        }
        reachedSeq = Math.max(reachedSeq, mark.seq());
        // A record in an earlier schema has other bytes, so only its first fields are compared.
        boolean right = carries(value, expected)
                || (WireFormat.schemaId(value) != currentSchemaId()
                        && mark.equals(Mark.of(Schemas.EVENTS.decode(expected))));
        if (!right) {
            found(
                    Finding.Kind.WRONG,
                    "event " + mark.seq() + " at offset " + offset,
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
        if (findings.size() < MOST_NAMED) {
            findings.add(new Finding(Finding.Store.TOPIC, TopicCheck.COPY, set, kind, subject, found, expected, false));
        }
    }
}
