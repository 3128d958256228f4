package dev.twinbook.audit.reconcile.match;

import dev.twinbook.audit.statement.Entry;
import java.util.List;

/** Lines and entries that explain each other. */
public record Match(Rule by, List<Booking> ours, List<Entry> theirs) {
    public enum Rule {
        REFERENCE,
        AMOUNT_AND_DATE,
        BATCH
    }
}
