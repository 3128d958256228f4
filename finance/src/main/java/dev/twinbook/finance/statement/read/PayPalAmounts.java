package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.MinorUnits;
import dev.twinbook.finance.table.TableRow;
import java.math.BigDecimal;

/** PayPal writes amounts without a sign and in hundredths, whatever the currency: 100 yen are 10000. */
final class PayPalAmounts {
    private final Conventions conventions;

    PayPalAmounts(Conventions conventions) {
        this.conventions = conventions;
        conventions.amounts().expectPoint();
    }

    long count(TableRow row, int column) {
        return conventions.amounts().read(row, column, "", 0);
    }

    /** In minor units. */
    long unsigned(TableRow row, int column, String currency) {
        long hundredths = count(row, column);
        if (hundredths < 0) {
            throw MinorUnits.fault(row.text(column), "has a minus, but PayPal marks a debit with DR", row.line());
        }
        int scale = conventions.currencies().scale(currency);
        return scale == 2
                ? hundredths
                : MinorUnits.of(BigDecimal.valueOf(hundredths, 2).toPlainString(), scale, row.text(column), row.line());
    }

    /** A credit is positive. */
    long signed(TableRow row, int side, int column, String currency) {
        long units = unsigned(row, column, currency);
        String mark = row.text(side);
        if (units != 0 && !mark.equalsIgnoreCase("CR") && !mark.equalsIgnoreCase("DR")) {
            throw row.fault(BadFileException.quote(mark) + " beside an amount is not CR or DR");
        }
        return mark.equalsIgnoreCase("DR") ? -units : units;
    }
}
