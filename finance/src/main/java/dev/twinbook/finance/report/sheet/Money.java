package dev.twinbook.finance.report.sheet;

import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.math.BigInteger;

/** An amount of any size. Its JSON is in minor units, and its text in major units. */
record Money(@JsonValue BigInteger minor, int scale) {
    BigDecimal major() {
        return new BigDecimal(minor, scale);
    }

    @Override
    public String toString() {
        return major().toPlainString();
    }
}
