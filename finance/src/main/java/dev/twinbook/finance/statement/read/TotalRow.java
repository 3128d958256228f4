package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.table.HeadingKeys;
import dev.twinbook.finance.table.TableRow;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The total that may end a payment processor's report. */
final class TotalRow {
    private @Nullable TableRow total;

    /** Keeps a row if it is the total, and refuses any row after that. */
    boolean takes(TableRow row, int timeColumn) {
        if (total != null) {
            throw row.fault("a row follows the total, which ends a report");
        }
        if (!HeadingKeys.hasDigit(row.text(timeColumn)) && TableRow.isTotal(row.first())) {
            total = row;
        }
        return total != null;
    }

    Optional<TableRow> found() {
        return Optional.ofNullable(total);
    }
}
