package dev.twinbook.projections.store;

import java.util.function.Consumer;

/** Tells of data that a store has lost, and that is being put back from the log without an audit. */
public final class LossListener {
    /** @param store redis, sql or topic */
    public record Loss(String store, String set, String subject) {}

    private volatile Consumer<Loss> listener = loss -> {};

    /** The listener runs on the thread that refills, and must not throw. */
    public void listen(Consumer<Loss> only) {
        listener = only;
    }

    public void tell(String store, String set, String subject) {
        listener.accept(new Loss(store, set, subject));
    }
}
