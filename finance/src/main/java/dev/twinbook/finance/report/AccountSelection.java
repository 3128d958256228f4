package dev.twinbook.finance.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The accounts that a report covers.
 *
 * @param account as {@code name@set}; null for all that the prefixes allow
 * @param prefixes what their names must start with; empty for any name
 */
public record AccountSelection(@Nullable String account, List<String> prefixes) {
    public static final AccountSelection ALL = new AccountSelection(null, List.of());

    public static AccountSelection of(String account) {
        return new AccountSelection(account, List.of());
    }

    boolean isPartial() {
        return !equals(ALL);
    }

    boolean covers(String name) {
        return account != null
                ? account.equals(name)
                : prefixes.isEmpty() || prefixes.stream().anyMatch(name::startsWith);
    }

    /** The same as {@link #covers}, of a column. */
    SqlFragment on(String column) {
        if (account != null) {
            return SqlFragment.of(column + " = ?", account);
        }
        return prefixes.isEmpty()
                ? SqlFragment.of("true")
                : SqlFragment.of(column + " ^@ any(?)", (Object) prefixes.toArray(String[]::new));
    }
}
