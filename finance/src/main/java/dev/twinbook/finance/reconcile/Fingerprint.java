package dev.twinbook.finance.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.StatementEntry;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/**
 * What is kept of a statement's line, to know it in another file. A detail that the file does not give is 0.
 *
 * @param key a hash of the date, amount, currency and reference. Lines with one key are alike
 * @param id a hash of the other side's id
 * @param minute of the day, as written
 * @param balanced whether its file gave the balances before and after its day
 */
record Fingerprint(long key, int id, int minute, int second, int kind, boolean balanced) {
    /** What tells alike lines apart, where both have it. The id comes first, because it counts most. */
    static final List<ToIntFunction<Fingerprint>> DETAILS =
            List.of(Fingerprint::id, Fingerprint::minute, Fingerprint::second, Fingerprint::kind);

    /** A spreadsheet drops them. */
    private static final Pattern LEADING_ZEROS = Pattern.compile("^0+");

    static Fingerprint of(StatementEntry line, boolean balanced, MessageDigest sha256) {
        String id = LEADING_ZEROS.matcher(line.theirId()).replaceFirst("");
        LocalTime time = line.time() == null ? LocalTime.MIDNIGHT : line.time();
        return new Fingerprint(
                key(line, line.reference(), sha256),
                id.isEmpty() ? 0 : (int) hash(id, sha256),
                time.toSecondOfDay() / 60,
                time.getSecond(),
                storedKind(line.kind()),
                balanced);
    }

    /** These numbers are stored, so a line must keep its number when its kind is told more finely. */
    private static int storedKind(EntryKind kind) {
        return switch (kind) {
            case OTHER, RETURNED_REFUND, RETURNED_TRANSFER -> 0;
            case PAYMENT -> 1;
            case REFUND -> 2;
            case CHARGEBACK, CHARGEBACK_REVERSAL -> 3;
            case FEE -> 4;
            case PAYOUT, RETURNED_PAYOUT -> 5;
        };
    }

    static long key(StatementEntry line, String reference, MessageDigest sha256) {
        return hash(
                line.date() + " " + line.amount() + " " + line.currency() + " " + reference.toLowerCase(Locale.ROOT),
                sha256);
    }

    static long hash(String text, MessageDigest sha256) {
        return ByteBuffer.wrap(sha256.digest(text.getBytes(UTF_8))).getLong();
    }

    static Fingerprint unpack(long key, long details) {
        int low = (int) details;
        return new Fingerprint(
                key, (int) (details >> 32), low >> 20 & 0x7ff, low >> 14 & 0x3f, low >> 1 & 0xff, (low & 1) != 0);
    }

    long packedDetails() {
        return (long) id << 32 | minute << 20 | second << 14 | kind << 1 | (balanced ? 1 : 0);
    }

    /** With the details that only another file's copy of the same line has. */
    Fingerprint completedBy(Fingerprint other) {
        return new Fingerprint(
                key,
                id != 0 ? id : other.id,
                minute != 0 ? minute : other.minute,
                second != 0 ? second : other.second,
                kind != 0 ? kind : other.kind,
                balanced || other.balanced);
    }

    /** Whether an id or a time to the second shows that an alike line is this very one. */
    boolean identifies(Fingerprint other) {
        return (id != 0 && id == other.id)
                ? minute == other.minute || minute == 0 || other.minute == 0
                : second != 0 && second == other.second && minute == other.minute;
    }
}
