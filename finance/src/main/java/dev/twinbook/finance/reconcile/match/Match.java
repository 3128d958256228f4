package dev.twinbook.finance.reconcile.match;

import dev.twinbook.finance.statement.StatementEntry;
import java.util.List;

/** Lines and entries that explain each other. */
public record Match(Rule by, List<Booking> ours, List<StatementEntry> theirs) {
    public enum Rule {
        REFERENCE,
        AMOUNT_AND_DATE,
        BATCH
    }
}
