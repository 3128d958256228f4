package dev.twinbook.ledger.command;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Currency;
import java.util.HashMap;
import java.util.Map;

/** The currencies that accounts may have: ISO 4217's, and the deployment's own assets. */
public final class Currencies {
    private final Map<String, Integer> scales = new HashMap<>();

    /** @param assets each asset's number of decimals */
    public Currencies(Map<String, Integer> assets) {
        for (Currency currency : Currency.getAvailableCurrencies()) {
            scales.put(currency.getCurrencyCode(), Math.max(0, currency.getDefaultFractionDigits()));
        }
        scales.putAll(assets);
    }

    public boolean knows(String currency) {
        return scales.containsKey(currency);
    }

    /** How many decimals it is shown with. An asset that is no longer declared is shown in minor units. */
    public int scale(String currency) {
        return scales.getOrDefault(currency, 0);
    }

    /** The exact amount in major units, such as 1.00 for 100 cents. */
    public BigDecimal major(BigInteger minorUnits, String currency) {
        return new BigDecimal(minorUnits, scale(currency));
    }
}
