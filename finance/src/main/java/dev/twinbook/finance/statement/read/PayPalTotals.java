package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.table.TableRow;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/** Adds up the bookings of a PayPal report, or of one of its sections, and checks the footers against them. */
final class PayPalTotals {
    /** A footer's cells. Each balance is four: the opening one's side and amount, then the closing one's. */
    private static final int CREDITS = 2, DEBITS = 3, FEE_CREDITS = 4, FEE_DEBITS = 5, AVAILABLE = 6, TOTAL = 10;

    private static final class Sums {
        final ExactSum credits = new ExactSum();
        final ExactSum debits = new ExactSum();
        final ExactSum feeCredits = new ExactSum();
        final ExactSum feeDebits = new ExactSum();
    }

    private final PayPalAmounts amounts;
    private final StatementDraft statement;
    private final Map<String, Sums> byCurrency = new HashMap<>();
    private long rows;

    PayPalTotals(PayPalAmounts amounts, StatementDraft statement) {
        this.amounts = amounts;
        this.statement = statement;
    }

    void clear() {
        byCurrency.clear();
        rows = 0;
    }

    void add(String currency, long gross, String feeCurrency, long fee) {
        rows++;
        (gross < 0 ? sums(currency).debits : sums(currency).credits).add(Math.abs(gross));
        (fee < 0 ? sums(feeCurrency).feeCredits : sums(feeCurrency).feeDebits).add(Math.abs(fee));
    }

    private Sums sums(String currency) {
        return byCurrency.computeIfAbsent(currency, unseen -> new Sums());
    }

    void checkCount(TableRow row) {
        statement.checkCount(row.line(), "the number of rows", amounts.count(row, 1), rows);
    }

    void check(TableRow footer, String currency) {
        Sums sums = sums(currency);
        checkSum(footer, CREDITS, "the sum of credits", sums.credits, currency);
        checkSum(footer, DEBITS, "the sum of debits", sums.debits, currency);
        // Reports are found with the two sums of fees in either order.
        boolean swapped = states(footer, FEE_CREDITS, sums.feeDebits, currency)
                && states(footer, FEE_DEBITS, sums.feeCredits, currency);
        if (!swapped) {
            checkSum(footer, FEE_CREDITS, "the sum of fees given back", sums.feeCredits, currency);
            checkSum(footer, FEE_DEBITS, "the sum of fees", sums.feeDebits, currency);
        }
        // The count follows the pairs of side and balance, of which versions have different numbers.
        int last = footer.size() - 1;
        while (footer.text(last).isEmpty()) {
            last--;
        }
        if (last >= AVAILABLE && last % 2 == 0) {
            statement.checkCount(
                    footer.line(),
                    "the number of rows in " + currency,
                    amounts.count(footer, last),
                    sums.credits.count() + sums.debits.count());
        }
    }

    private boolean states(TableRow footer, int column, ExactSum found, String currency) {
        return !footer.text(column).isEmpty()
                && found.sum().equals(BigInteger.valueOf(amounts.unsigned(footer, column, currency)));
    }

    private void checkSum(TableRow footer, int column, String what, ExactSum found, String currency) {
        if (!footer.text(column).isEmpty()) {
            statement.checkSum(footer.line(), what, amounts.unsigned(footer, column, currency), found.sum(), currency);
        }
    }

    /** Money on hold is in the total balance alone. The pair that the bookings explain is the one that they belong to. */
    void setBalances(TableRow footer, SectionDraft section) {
        BigInteger movement = section.build().movement();
        for (int first : new int[] {TOTAL, AVAILABLE}) {
            if (!footer.text(first + 1).isEmpty() && !footer.text(first + 3).isEmpty()) {
                long opening = amounts.signed(footer, first, first + 1, section.currency);
                long closing = amounts.signed(footer, first + 2, first + 3, section.currency);
                section.opening = opening;
                section.closing = closing;
                section.closingLine = footer.line();
                if (movement.add(BigInteger.valueOf(opening)).equals(BigInteger.valueOf(closing))) {
                    return;
                }
            }
        }
    }
}
