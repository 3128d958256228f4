package dev.twinbook.ledger.control;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An administrative act, as the activity list shows it. It never holds a secret.
 *
 * @param action in the past tense, such as {@code revoked}
 * @param subject what it was done to
 */
public record Act(
        Instant time,
        String actor,
        Act.Kind kind,
        String action,
        String subject,
        Map<String, ?> before,
        Map<String, ?> after,
        @Nullable String note) {

    /** What a change to the control Set means. It is kept in the event's metadata, which every version can read. */
    public record Summary(String action, String note) {
        private static final int MAX_LENGTH = 2_000;

        Map<String, String> asMetadata() {
            return Map.of("action", shortened(action), "note", shortened(note));
        }

        public static @Nullable Summary in(@Nullable Map<String, String> metadata) {
            return metadata == null || !metadata.containsKey("action")
                    ? null
                    : new Summary(metadata.get("action"), metadata.getOrDefault("note", ""));
        }

        private static String shortened(String text) {
            return text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "…" : text;
        }
    }

    /** The control Set and the query index store these names, so none is ever renamed or removed. */
    public enum Kind {
        ACCOUNT,
        APPROVAL,
        AUDIT,
        BACKUP,
        CHART,
        CLOSE,
        DESTINATION,
        DRILL,
        ENDPOINT,
        FAILOVER,
        FREEZE,
        IMPORT,
        LIMITS,
        MERCHANT,
        NOTIFICATION,
        PAYMENT_FILE,
        RECONCILIATION,
        REPAIR,
        RESTORE,
        REVERSAL,
        ROUTE,
        SET,
        SETTLEMENT,
        STEP,
        SWITCH,
        TOKEN,
        OTHER
    }
}
