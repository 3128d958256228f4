package dev.twinbook.finance.imports;

import dev.twinbook.ledger.rules.StateView;
import java.util.List;
import java.util.function.Function;

/**
 * A row that is right in itself.
 *
 * @param commands all that it may need, in one Set
 * @param ids the command ids to look up for it
 * @param choice picks those to send, once the ledger's state is known; it throws if the row contradicts that state
 */
record ImportRow(
        int line,
        String currency,
        long amount,
        List<RowCommand> commands,
        List<String> ids,
        Function<StateView, List<RowCommand>> choice) {}
