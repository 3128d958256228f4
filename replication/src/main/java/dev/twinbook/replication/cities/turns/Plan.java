package dev.twinbook.replication.cities.turns;

/** What a node does next about a Set. */
public record Plan(Step step, String why) {
    /** All but the first two start an epoch. */
    public enum Step {
        WAIT,
        /** Waits, and asks the other city to hand the Set over. */
        ASK,
        FOUND,
        PAIR,
        SOLO,
        ALONE
    }

    static Plan waitBecause(String why) {
        return new Plan(Step.WAIT, why);
    }

    static Plan to(Step step) {
        return new Plan(step, "");
    }
}
