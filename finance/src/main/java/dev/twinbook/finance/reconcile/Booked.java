package dev.twinbook.finance.reconcile;

import java.util.List;
import java.util.stream.Stream;

/**
 * The commands that belong to a change, besides a resolution's adjusting entry.
 *
 * @param feesDue stored before they are booked. No other change may follow until they are
 * @param fees the ids of the fees' transfers, which an undo reverses
 * @param suggested the ids of the suggested commands, which stay booked after an undo
 */
record Booked(boolean byImport, List<FeeTransfer> feesDue, List<String> fees, List<String> suggested) {
    static final Booked NOTHING = new Booked(false, List.of(), List.of(), List.of());

    static Booked ofImport(List<FeeTransfer> feesDue) {
        return new Booked(true, feesDue, List.of(), List.of());
    }

    Booked withFees(List<String> ids) {
        return new Booked(byImport, List.of(), ids, suggested);
    }

    Booked withSuggested(List<String> ids) {
        return new Booked(
                byImport,
                feesDue,
                fees,
                Stream.concat(suggested.stream(), ids.stream()).toList());
    }
}
