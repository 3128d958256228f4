package dev.twinbook.ledger.rules;

import java.util.function.BiConsumer;

/** An action on one hold. */
interface HoldAction extends Action {
    String hold();

    @Override
    default void prefetch(BiConsumer<StateTable<?>, String> read) {
        read.accept(StateTable.HOLDS, hold());
    }
}
