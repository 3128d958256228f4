package dev.twinbook.finance.rates;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;

/**
 * What one unit of a currency is worth in another. It is a fraction, so that inverse and cross rates are exact.
 *
 * @param day on which it was quoted; of a cross rate, the earlier of its two days
 */
public record Rate(LocalDate day, BigDecimal numerator, BigDecimal denominator) {
    Rate inverse() {
        return new Rate(day, denominator, numerator);
    }

    Rate times(Rate other) {
        return new Rate(
                day.isBefore(other.day) ? day : other.day,
                numerator.multiply(other.numerator),
                denominator.multiply(other.denominator));
    }

    /** To 16 digits, for people to read. */
    public String text() {
        return numerator
                .divide(denominator, MathContext.DECIMAL64)
                .stripTrailingZeros()
                .toPlainString();
    }
}
