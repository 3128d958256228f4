package dev.twinbook.finance.statement;

import java.math.BigInteger;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one account in one currency, in the file's order. Balances are in minor units, and null where the
 * file gives none.
 *
 * @param interim whether a final statement will list its entries again, as after camt.052, camt.054 and MT942
 * @param number the statement's place in its account's series, which its pages share; null where the file gives none
 * @param from the first day of the stated period, or else of the entries
 * @param to the last day, inclusive
 */
public record Section(
        String account,
        String currency,
        boolean interim,
        @Nullable Long number,
        @Nullable LocalDate from,
        @Nullable LocalDate to,
        @Nullable Long opening,
        @Nullable Long closing,
        List<StatementEntry> entries) {

    /**
     * The currency of a statement that is not in the expected one. A stray line in another currency does not count; a
     * section with balances of its own does.
     */
    public static Optional<String> currencyOtherThan(String expected, List<Section> sections) {
        boolean mixed = sections.stream().anyMatch(section -> section.currency.equals(expected));
        return sections.stream()
                .filter(section -> !mixed || section.opening != null || section.closing != null)
                .map(Section::currency)
                .filter(currency -> !currency.isEmpty() && !currency.equals(expected))
                .findFirst();
    }

    public BigInteger moneyIn() {
        return sum(entry -> Math.max(entry.amount(), 0));
    }

    public BigInteger moneyOut() {
        return sum(entry -> Math.max(-entry.amount(), 0));
    }

    public BigInteger fees() {
        return sum(StatementEntry::fee);
    }

    /** What all entries did to the balance. */
    public BigInteger movement() {
        return sum(StatementEntry::net);
    }

    private BigInteger sum(ToLongFunction<StatementEntry> part) {
        BigInteger sum = BigInteger.ZERO;
        for (StatementEntry entry : entries) {
            sum = sum.add(BigInteger.valueOf(part.applyAsLong(entry)));
        }
        return sum;
    }
}
