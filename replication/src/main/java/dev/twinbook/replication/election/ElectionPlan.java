package dev.twinbook.replication.election;

/** What a node does next about a Set. */
public record ElectionPlan(Step step, String why) {
    /** All but the first two start an epoch. */
    public enum Step {
        WAIT,
        /** Waits, and asks the other city to hand the Set over. */
        ASK,
        CREATE,
        PAIR,
        SOLO,
        ALONE
    }

    static ElectionPlan waitBecause(String why) {
        return new ElectionPlan(Step.WAIT, why);
    }

    static ElectionPlan to(Step step) {
        return new ElectionPlan(step, "");
    }
}
