package dev.twinbook.finance.payfile;

import dev.twinbook.finance.reconcile.source.Attachment;
import dev.twinbook.ledger.rules.Caller;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A payment file, as the control Set records it.
 *
 * @param id begins with its time, so ids sort by age
 * @param generations of each Set when it was begun
 * @param content null until it is made
 */
public record PaymentFile(
        String id,
        String channel,
        PaymentFile.Stage stage,
        Instant createdAt,
        String createdBy,
        Map<String, Long> generations,
        PaymentFile.@Nullable Content content) {
    /** What an id looks like. */
    public static final String ID = "TB[0-9]{17}[0-9A-F]{8}";

    private static final DateTimeFormatter ID_TIME =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** A begun file is either made or abandoned, by whichever run stores that first. */
    public enum Stage {
        /** Payouts are being put in it. Nobody has seen it. */
        BEGUN,
        /** Nobody will see it, so its payouts wait for another file. */
        ABANDONED,
        /** Its bytes are fixed, and may be at the bank. */
        MADE,
        /** A client has said that it stored those bytes. */
        WRITTEN
    }

    /**
     * @param sum in cents
     * @param xml compressed by gzip
     * @param members the JSON of its payouts
     */
    public record Content(int payouts, long sum, Attachment xml, Attachment members) {}

    /** One payout of a file. */
    record Member(String step, String set, long amount) {}

    static PaymentFile begin(String channel, Instant now, Caller caller, Map<String, Long> generations) {
        String random = UUID.randomUUID().toString().substring(0, 8).toUpperCase(Locale.ROOT);
        return new PaymentFile(
                "TB" + ID_TIME.format(now) + random,
                channel,
                Stage.BEGUN,
                now,
                caller.origin().token(),
                generations,
                null);
    }

    static PaymentFile lost(String id, String channel, Instant now, Caller caller) {
        return new PaymentFile(
                id, channel, Stage.ABANDONED, now, caller.origin().token(), Map.of(), null);
    }

    PaymentFile at(Stage next, @Nullable Content made) {
        return new PaymentFile(id, channel, next, createdAt, createdBy, generations, made);
    }
}
