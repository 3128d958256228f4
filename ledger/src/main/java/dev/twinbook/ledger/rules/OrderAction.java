package dev.twinbook.ledger.rules;

import java.util.function.BiConsumer;

/** An action on one order. */
interface OrderAction extends Action {
    String order();

    @Override
    default void foresee(BiConsumer<Table<?>, String> read) {
        read.accept(Table.ORDERS, order());
    }
}
