package dev.twinbook.finance.report.sheet;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.twinbook.schemas.json.Json;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Named values in one currency. JSON shows them all, and the other formats those that have a column. */
public final class SheetRow {
    private final Map<String, Object> values = new LinkedHashMap<>();
    private final String currency;
    private final int scale;

    public SheetRow(String currency, int scale) {
        this.currency = currency;
        this.scale = scale;
    }

    /** A null is left out. */
    public SheetRow with(String name, @Nullable Object value) {
        if (value != null) {
            values.put(name, value);
        }
        return this;
    }

    public SheetRow withCurrency() {
        return with("currency", currency).with("scale", scale);
    }

    public SheetRow withMoney(String name, BigInteger minorUnits) {
        return with(name, new Money(minorUnits, scale));
    }

    /** For programs, a total belongs to no account. */
    public SheetRow withoutAccount() {
        values.remove(SheetColumn.ACCOUNT.name());
        return this;
    }

    public String currency() {
        return currency;
    }

    public BigInteger money(String name) {
        return ((Money) requireNonNull(values.get(name), name)).minor();
    }

    /** Adds each amount of another row to the amount of the same name. */
    public void add(SheetRow other) {
        if (!other.currency.equals(currency)) {
            throw new IllegalStateException(other.currency + " cannot be added to " + currency);
        }
        other.values.forEach((name, value) -> {
            if (value instanceof Money money) {
                withMoney(name, values.containsKey(name) ? money(name).add(money.minor()) : money.minor());
            }
        });
    }

    @Nullable
    Object get(String name) {
        return values.get(name);
    }

    /** Metadata is given as JSON, and an absent value as nothing. */
    String text(String name) {
        Object value = values.get(name);
        return value instanceof Map ? Json.write(value) : Objects.toString(value, "");
    }

    @JsonValue
    Map<String, Object> values() {
        return values;
    }
}
