package dev.twinbook.ledger.rules;

import java.util.function.BiConsumer;

/** An action on one hold. */
interface HoldAction extends Action {
    String hold();

    @Override
    default void foresee(BiConsumer<Table<?>, String> read) {
        read.accept(Table.HOLDS, hold());
    }
}
