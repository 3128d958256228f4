package dev.twinbook.audit.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The accounts that a report covers.
 *
 * @param account as {@code name@set}; null for all that the prefixes allow
 * @param prefixes what their names must start with; empty for any name
 */
public record Selection(@Nullable String account, List<String> prefixes) {
    public static final Selection ALL = new Selection(null, List.of());

    public static Selection of(String account) {
        return new Selection(account, List.of());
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
    Sql on(String column) {
        if (account != null) {
            return Sql.of(column + " = ?", account);
        }
        return prefixes.isEmpty()
                ? Sql.of("true")
                : Sql.of(column + " ^@ any(?)", (Object) prefixes.toArray(String[]::new));
    }
}
