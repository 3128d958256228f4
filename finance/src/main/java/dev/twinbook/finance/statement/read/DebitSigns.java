package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.read.StatementProfile.Sign;
import dev.twinbook.finance.table.TableRow;
import org.jspecify.annotations.Nullable;

/**
 * Gives debits their sign. Some banks write all debits as negative numbers; others write them as positive ones, and a
 * reversal as negative.
 */
final class DebitSigns {
    private @Nullable Sign ordinary;
    private boolean settled;
    private boolean learnt;
    private boolean reversals;

    DebitSigns(@Nullable Sign given) {
        ordinary = given;
        settled = given != null;
    }

    /** @param balanced whether running balances will show if a negative debit is no reversal after all */
    long signed(long written, TableRow row, boolean balanced) {
        if (written == 0) {
            return 0;
        }
        Sign sign = written > 0 ? Sign.POSITIVE : Sign.NEGATIVE;
        if (ordinary == null) {
            ordinary = sign;
        } else if (sign != ordinary && !settled) {
            if (!balanced) {
                throw row.fault("some debits are negative and some positive; say how an ordinary one is written"
                        + " with --debit-sign positive or negative");
            }
            learnt = ordinary == Sign.NEGATIVE;
            ordinary = Sign.POSITIVE;
            settled = true;
        }
        reversals |= sign != ordinary;
        return ordinary == Sign.POSITIVE ? -written : written;
    }

    boolean hasReversals() {
        return reversals;
    }

    /** Whether earlier debits got the wrong sign. It says so once. */
    boolean learnt() {
        boolean result = learnt;
        learnt = false;
        return result;
    }
}
