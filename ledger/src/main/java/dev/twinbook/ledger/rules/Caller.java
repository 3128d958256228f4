package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Origin;
import java.util.List;

/**
 * Who sends a command, and what they may do.
 *
 * @param write whether they may send the commands that need no further right
 * @param finance whether they may send the {@link FinanceRights}, as an admin does
 * @param prefixes what the names that they act on must start with; empty for any name
 * @param creators who made their token, who made that one, and so on
 * @param dryRun whether they ask only what the replies would be, so that nothing is stored
 */
public record Caller(
        Origin origin,
        boolean admin,
        boolean write,
        boolean finance,
        List<String> prefixes,
        List<String> creators,
        boolean dryRun) {
    /** Every signed-in person's name has it, and no token's. */
    public static final String PERSON_MARK = "@";

    public Caller(Origin origin, boolean admin, boolean write, boolean finance, List<String> prefixes, boolean dryRun) {
        this(origin, admin, write, finance, prefixes, List.of(), dryRun);
    }

    public Caller(Origin origin, boolean admin, List<String> prefixes) {
        this(origin, admin, true, admin, prefixes, false);
    }

    public Caller inDryRun() {
        return new Caller(origin, admin, write, finance, prefixes, creators, true);
    }

    /** For the product's own commands in a call that the caller was allowed to make. */
    public Caller asAdmin() {
        return new Caller(origin, true, true, true, prefixes, creators, dryRun);
    }

    Caller withFinance() {
        return new Caller(origin, admin, write, true, prefixes, creators, dryRun);
    }

    /**
     * Whether the two are one identity, one has made the other's token, or one person has made both tokens; directly or
     * through further tokens. Two tokens that a token has made are unrelated, as that is how people get theirs without OIDC.
     */
    public boolean isRelatedTo(String other, List<String> othersCreators) {
        return origin.token().equals(other)
                || creators.contains(other)
                || othersCreators.contains(origin.token())
                || creators.stream().anyMatch(name -> name.contains(PERSON_MARK) && othersCreators.contains(name));
    }

    /** The product itself. */
    public static Caller system(String city) {
        return new Caller(new Origin("sys", city, Origin.Via.SYSTEM), true, List.of());
    }

    public boolean covers(String name) {
        return prefixes.isEmpty() || prefixes.stream().anyMatch(name::startsWith);
    }
}
