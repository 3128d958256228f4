package dev.twinbook.finance.table;

import dev.twinbook.ledger.command.Currencies;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns what files call a currency into its code. */
public final class CurrencyNames {
    /** Signs that several currencies share, such as $ and ¥, are left out. */
    private static final Map<String, String> NAMES = HeadingKeys.table(
            "CNY", "RMB CNH 人民币 人民币元 人民幣",
            "USD", "US$ 美元",
            "EUR", "€ EURO 欧元",
            "GBP", "£ 英镑",
            "HKD", "HK$ 港币 港元 港幣",
            "JPY", "円 日元",
            "INR", "₹",
            "KRW", "₩ 韩元",
            "AUD", "A$ 澳元 澳大利亚元",
            "CAD", "C$ CA$ 加元 加拿大元",
            "SGD", "S$ 新加坡元",
            "BRL", "R$",
            "PLN", "ZŁ",
            "CHF", "瑞士法郎");

    /** Currencies that have a sign of their own, so that no shared sign means them. */
    private static final Set<String> WITH_OWN_SIGN = Set.of("EUR", "GBP", "CHF", "PLN", "INR", "KRW");

    private final Currencies currencies;
    private final @Nullable String given;
    private final Map<String, String> seen = new HashMap<>();

    public CurrencyNames(Currencies currencies, @Nullable String given) {
        this.currencies = currencies;
        this.given = given == null ? null : code(given, 0);
    }

    /** The code that a name stands for, if any. */
    public @Nullable String find(String name) {
        String known = seen.get(name);
        if (known != null) {
            return known;
        }
        String upper = HeadingKeys.plain(name).toUpperCase(Locale.ROOT);
        String code = currencies.knows(name) ? name : currencies.knows(upper) ? upper : NAMES.get(upper);
        if (code != null) {
            seen.put(name, code);
        }
        return code;
    }

    public String code(String name, int line) {
        String code = find(name);
        if (code == null) {
            throw BadFileException.ofCurrency(line, BadFileException.quote(name) + " is no known currency");
        }
        return code;
    }

    /** The named currency, or else the one that the user gave. */
    public String codeOrGiven(String name, int line) {
        if (!name.isEmpty()) {
            return code(name, line);
        }
        if (given == null) {
            throw BadFileException.ofCurrency(line, "no currency is named; give one with --currency");
        }
        return given;
    }

    /** The user's currency, or empty. */
    public String given() {
        return given == null ? "" : given;
    }

    /** Whether a sign that several currencies share can stand for this one. Any other text fits every currency. */
    public static boolean fits(String sign, String code) {
        return switch (sign) {
            case "$" -> !WITH_OWN_SIGN.contains(code) && !fits("¥", code) && !fits("kr", code);
            case "¥" -> Set.of("CNY", "JPY").contains(code);
            case "元" -> Set.of("CNY", "HKD", "MOP", "TWD").contains(code);
            case "kr" -> Set.of("DKK", "ISK", "NOK", "SEK").contains(code);
            default -> true;
        };
    }

    public int scale(String code) {
        return currencies.scale(code);
    }

    public String show(BigInteger minorUnits, String code) {
        return currencies.major(minorUnits, code).toPlainString() + " " + code;
    }
}
