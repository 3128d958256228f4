package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Step;
import java.util.List;

/** A page of a Set's open, settled and disputed steps, in the order of their ids. */
public record StepPage(List<Step> steps) {
    /** So small that payments do not notice it being read. */
    public static final int PAGE = 1_000;

    private static final String AFTER_EVERY_ID = "g";

    /** @param after an id, or empty for the first page */
    public static StepPage after(StateView state, String after) {
        String from = after + '\0';
        return new StepPage(
                from.compareTo(AFTER_EVERY_ID) < 0
                        ? state.scan(StateTable.STEPS, from, AFTER_EVERY_ID, PAGE)
                        : List.of());
    }

    /** What the next page comes after; empty if this is the last. */
    public String next() {
        return steps.size() < PAGE ? "" : steps.get(PAGE - 1).id();
    }
}
