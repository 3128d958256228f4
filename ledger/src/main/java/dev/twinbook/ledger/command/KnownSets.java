package dev.twinbook.ledger.command;

/** The Sets that clients may name. The control Set is not one of them. */
public interface KnownSets {
    /** The Set of a name without {@code @set}. */
    String first();

    boolean has(String set);

    /** False while another city may have added a Set that this one has not heard of. */
    default boolean isComplete() {
        return true;
    }
}
