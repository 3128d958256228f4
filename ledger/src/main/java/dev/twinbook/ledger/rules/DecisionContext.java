package dev.twinbook.ledger.rules;

import java.time.Instant;

/**
 * The place in a Set's log, and the time, at which a command is decided.
 *
 * @param day the day for limits, counted from 1970-01-01 in the configured zone
 */
public record DecisionContext(String set, long generation, long seq, Instant time, long day) {
    /** The context of the event after this one. */
    DecisionContext next() {
        return new DecisionContext(set, generation, seq + 1, time, day);
    }
}
