package dev.twinbook.finance.rates;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;

/** A sum of amounts, each times its own rate. It is exact until it is rounded, once. */
public final class ConvertedSum {
    private final Map<BigDecimal, BigDecimal> numeratorsByDenominator = new HashMap<>();

    public void add(BigDecimal majorUnits, Rate rate) {
        numeratorsByDenominator.merge(rate.denominator(), majorUnits.multiply(rate.numerator()), BigDecimal::add);
    }

    /** A half goes away from zero. */
    public BigInteger minorUnits(int scale) {
        BigDecimal numerator = BigDecimal.ZERO;
        BigDecimal denominator = BigDecimal.ONE;
        for (Map.Entry<BigDecimal, BigDecimal> part : numeratorsByDenominator.entrySet()) {
            numerator = numerator.multiply(part.getKey()).add(part.getValue().multiply(denominator));
            denominator = denominator.multiply(part.getKey());
        }
        return numerator.divide(denominator, scale, RoundingMode.HALF_UP).unscaledValue();
    }
}
