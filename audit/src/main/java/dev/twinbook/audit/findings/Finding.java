package dev.twinbook.audit.findings;

import dev.twinbook.schemas.EnumNames;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a copy differs from the log.
 *
 * @param copy which one, such as a table or a server
 * @param subject what differs, such as "account alice@local"
 * @param before what the copy held; null if nothing
 * @param after what the log says that it should hold; null if nothing
 */
public record Finding(
        Store store,
        String copy,
        String set,
        Kind kind,
        String subject,
        @Nullable String before,
        @Nullable String after,
        boolean mended) {
    public enum Store {
        LOG,
        STATE,
        TOPIC,
        REDIS,
        SQL
    }

    public enum Kind {
        MISSING,
        /** An older version than the copy's own position calls for. */
        STALE,
        WRONG,
        EXTRA,
        DAMAGED,
        /** Money that does not add up. */
        UNBALANCED;

        /** For values that differ, and have no versions. */
        public static Kind of(@Nullable Object found, @Nullable Object expected) {
            return found == null ? MISSING : expected == null ? EXTRA : WRONG;
        }
    }

    private static final int MAX_TEXT = 8_000;

    /** A damaged copy can hold anything, so its text is cut, and loses the NULs that PostgreSQL refuses. */
    public Finding {
        subject = fit(subject);
        before = before == null ? null : fit(before);
        after = after == null ? null : fit(after);
    }

    private static String fit(String text) {
        String cut = text.length() <= MAX_TEXT ? text : text.substring(0, text.offsetByCodePoints(MAX_TEXT, -1)) + "…";
        return cut.replace('\0', '\uFFFD');
    }

    public Finding withRepaired(boolean done) {
        return new Finding(store, copy, set, kind, subject, before, after, done);
    }

    @Override
    public String toString() {
        return copy + ": " + subject + " is " + EnumNames.of(kind) + (mended ? " (mended)" : "");
    }
}
