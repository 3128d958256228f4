package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Step;
import java.util.List;

/** Lists a Set's open, settled and disputed steps. */
public final class Steps {
    private static final String AFTER_EVERY_ID = "g";

    private Steps() {}

    /** @param after an id, or empty for the first page */
    public static List<Step> page(StateView state, String after, int limit) {
        String from = after + '\0';
        return from.compareTo(AFTER_EVERY_ID) < 0 ? state.scan(Table.STEPS, from, AFTER_EVERY_ID, limit) : List.of();
    }
}
