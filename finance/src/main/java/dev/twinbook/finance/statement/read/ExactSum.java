package dev.twinbook.finance.statement.read;

import java.math.BigInteger;

/** A sum that cannot overflow. */
final class ExactSum {
    private BigInteger sum = BigInteger.ZERO;
    private long count;

    void add(long amount) {
        sum = sum.add(BigInteger.valueOf(amount));
        count++;
    }

    BigInteger sum() {
        return sum;
    }

    long count() {
        return count;
    }
}
