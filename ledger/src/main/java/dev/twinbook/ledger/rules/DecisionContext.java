package dev.twinbook.ledger.rules;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * The place in a Set's log, and the time, at which a command is decided.
 *
 * @param day today, counted from 1970-01-01 in the ledger's zone
 */
public record DecisionContext(
        String set, long generation, long seq, Instant time, long day, ZoneId zone, ApprovalPolicy approvals) {
    /** For a command that needs no approval. */
    public DecisionContext(String set, long generation, long seq, Instant time, long day, ZoneId zone) {
        this(set, generation, seq, time, day, zone, ApprovalPolicy.NONE);
    }

    /** For a Set whose days are those of UTC, or mean nothing. */
    public DecisionContext(String set, long generation, long seq, Instant time, long day) {
        this(set, generation, seq, time, day, ZoneOffset.UTC);
    }

    /** The context that follows this many events. */
    public DecisionContext after(long events) {
        return new DecisionContext(set, generation, seq + events, time, day, zone, approvals);
    }
}
