package dev.twinbook.ledger.rules;

import java.util.function.BiConsumer;

/** An action on one order. */
interface OrderAction extends Action {
    String order();

    @Override
    default void prefetch(BiConsumer<StateTable<?>, String> read) {
        read.accept(StateTable.ORDERS, order());
    }
}
