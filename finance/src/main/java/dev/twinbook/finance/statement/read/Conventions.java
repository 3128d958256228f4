package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.table.Amounts;
import dev.twinbook.finance.table.CurrencyNames;
import dev.twinbook.finance.table.Dates;

/** How one table writes its values: what the user said, and what its own rows have shown. */
record Conventions(
        StatementProfile profile, CurrencyNames currencies, Dates dates, Amounts amounts, DebitSigns debits) {

    Conventions(StatementProfile profile, CurrencyNames currencies) {
        this(
                profile,
                currencies,
                new Dates(profile.dateOrder()),
                new Amounts(profile.decimalMark(), currencies),
                new DebitSigns(profile.debitSign()));
    }

    /** Whether rows were read in doubt that another pass can read rightly. Each doubt is reported once. */
    boolean learnt() {
        return dates.learnt() || amounts.learnt() || debits.learnt();
    }

    void requireSettled() {
        dates.requireSettled();
        amounts.requireSettled();
    }
}
