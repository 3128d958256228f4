package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.ledger.command.Currencies;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the balances that a user states for the start of the first statement. */
final class OpeningBalances {
    private static final Pattern STATED = Pattern.compile("(?:(\\w+):)?([-+]?\\d{1,19}(?:\\.\\d{1,19})?)");

    private OpeningBalances() {}

    /**
     * Checks them against the statements' own, and stands in for those that are missing.
     *
     * @return their currencies
     */
    static Set<String> apply(
            List<String> stated, Map<String, StatementSums> tallies, ReconciliationSource.Opened opened) {
        Currencies currencies = new Currencies(opened.assets());
        Map<String, BigInteger> balances = new HashMap<>();
        for (String text : stated) {
            Matcher parts = STATED.matcher(text.strip());
            if (!parts.matches()) {
                throw new IllegalArgumentException(
                        "the opening balance must be written like 1200.00 or EUR:1200.00, not " + text);
            }
            String currency = currencyOf(parts.group(1), tallies, opened);
            int scale = currencies.scale(currency);
            BigDecimal amount = new BigDecimal(parts.group(2));
            if (amount.scale() > scale || balances.containsKey(currency)) {
                throw new IllegalArgumentException(
                        "give one opening balance in " + currency + ", with at most " + scale + " decimals");
            }
            BigInteger balance = amount.setScale(scale).unscaledValue();
            balances.put(currency, balance);
            StatementSums sums = StatementSums.of(currency, tallies);
            if (sums.opening != null && !sums.opening.equals(balance)) {
                throw new IllegalArgumentException("the opening balance is given as " + amount.toPlainString() + " "
                        + currency + ", but the first statement opens with "
                        + new BigDecimal(sums.opening, scale).toPlainString());
            }
            sums.opening = balance;
        }
        return balances.keySet();
    }

    /** Each file of a folder gets the same balances, whichever currencies it and the files before it have. */
    private static String currencyOf(
            @Nullable String named, Map<String, StatementSums> tallies, ReconciliationSource.Opened opened) {
        Set<String> known = new TreeSet<>(tallies.keySet());
        if (named != null || known.isEmpty()) {
            known.addAll(opened.currencies());
        } else if (tallies.values().stream().anyMatch(sums -> sums.opening != null)) {
            known.removeIf(currency -> StatementSums.of(currency, tallies).opening == null);
        }
        if (named == null ? known.size() != 1 : !known.contains(named.toUpperCase(Locale.ROOT))) {
            throw new IllegalArgumentException(
                    "write the opening balance like EUR:1200.00, with one of the statements' currencies: " + known);
        }
        return named == null ? known.iterator().next() : named.toUpperCase(Locale.ROOT);
    }
}
