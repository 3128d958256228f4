package dev.twinbook.finance.report;

import dev.twinbook.ledger.rules.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The accounts that a report covers.
 *
 * @param account as {@code name@set}; null for all that the prefixes allow
 * @param prefixes what their names must start with; empty for any name
 * @param prefix what they must start with besides, by the choice of the user
 * @param set null for every Set
 * @param excluded what their names must not start with; null to leave none out
 */
public record AccountSelection(
        @Nullable String account,
        List<String> prefixes,
        String prefix,
        @Nullable String set,
        @Nullable String excluded) {
    public AccountSelection(@Nullable String account, List<String> prefixes, String prefix, @Nullable String set) {
        this(account, prefixes, prefix, set, null);
    }

    public AccountSelection(@Nullable String account, List<String> prefixes) {
        this(account, prefixes, "", null);
    }

    public static final AccountSelection ALL = new AccountSelection(null, List.of());

    public static AccountSelection of(String account) {
        return new AccountSelection(account, List.of());
    }

    boolean isPartial() {
        return !equals(ALL);
    }

    boolean reaches(String setName) {
        return (set == null || set.equals(setName)) && (account == null || Names.isIn(account, setName));
    }

    /** For a name in a Set that it {@link #reaches}. */
    boolean covers(String name) {
        if (!name.startsWith(prefix) || (excluded != null && name.startsWith(excluded))) {
            return false;
        }
        return account != null
                ? account.equals(name)
                : prefixes.isEmpty() || prefixes.stream().anyMatch(name::startsWith);
    }

    /** The same as {@link #covers}, of a column. */
    SqlFragment on(String column) {
        SqlFragment included = prefix.isEmpty()
                ? allowed(column)
                : SqlFragment.of("? and " + column + " ^@ ?", allowed(column), prefix);
        return excluded == null ? included : SqlFragment.of("? and not " + column + " ^@ ?", included, excluded);
    }

    private SqlFragment allowed(String column) {
        if (account != null) {
            return SqlFragment.of(column + " = ?", account);
        }
        return prefixes.isEmpty()
                ? SqlFragment.of("true")
                : SqlFragment.of(column + " ^@ any(?)", (Object) prefixes.toArray(String[]::new));
    }
}
