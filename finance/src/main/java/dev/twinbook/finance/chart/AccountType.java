package dev.twinbook.finance.chart;

import java.math.BigInteger;

/** The five types of account, in the order in which reports list them. */
public enum AccountType {
    ASSET,
    LIABILITY,
    EQUITY,
    INCOME,
    EXPENSE;

    /** Turns credits less debits into an amount that is positive on this type's usual side. */
    public BigInteger onUsualSide(BigInteger netCredit) {
        return this == ASSET || this == EXPENSE ? netCredit.negate() : netCredit;
    }

    /** Whether it belongs on the income statement, and not on the balance sheet. */
    public boolean isEarnings() {
        return this == INCOME || this == EXPENSE;
    }
}
