package dev.twinbook.ledger.command;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Currency;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The currencies that accounts may have: ISO 4217's, and the deployment's own assets. */
public final class Currencies {
    /** The decimals of ISO 4217's currencies, as this version of Java gives them. */
    public static final Map<String, Integer> ISO_SCALES = Currency.getAvailableCurrencies().stream()
            .collect(Collectors.toUnmodifiableMap(
                    Currency::getCurrencyCode, currency -> Math.max(0, currency.getDefaultFractionDigits())));

    private volatile Map<String, Integer> scales;

    /** @param assets each asset's number of decimals */
    public Currencies(Map<String, Integer> assets) {
        scales = withIso(assets);
    }

    /** From now on, these are the assets. A currency among them overrides Java's decimals. */
    public void setAssets(Map<String, Integer> assets) {
        scales = withIso(assets);
    }

    /** From these, the constructor makes the same currencies. */
    public Map<String, Integer> assets() {
        Map<String, Integer> assets = new HashMap<>(scales);
        assets.entrySet().removeAll(ISO_SCALES.entrySet());
        return assets;
    }

    private static Map<String, Integer> withIso(Map<String, Integer> assets) {
        Map<String, Integer> all = new HashMap<>(ISO_SCALES);
        all.putAll(assets);
        return all;
    }

    public boolean knows(String currency) {
        return scales.containsKey(currency);
    }

    /** How many decimals it is shown with. An unknown asset is shown in minor units. */
    public int scale(String currency) {
        return scales.getOrDefault(currency, 0);
    }

    /** The exact amount in major units, such as 1.00 for 100 cents. */
    public BigDecimal major(BigInteger minorUnits, String currency) {
        return new BigDecimal(minorUnits, scale(currency));
    }
}
