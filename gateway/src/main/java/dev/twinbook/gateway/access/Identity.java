package dev.twinbook.gateway.access;

import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.OwnNames;
import dev.twinbook.schemas.event.Origin;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whom a token, or the Kafka intake, stands for.
 *
 * @param name recorded in the events that it causes
 * @param prefixes what the names that it uses must start with; empty for any name
 * @param sharedNames whether the prefixes leave its command ids, and its names for orders and holds, free
 * @param expiresAt null for a token that lasts until it is revoked
 * @param creators who made the token, who made theirs, and so on
 */
public record Identity(
        String name,
        Set<Scope> scopes,
        List<String> prefixes,
        boolean sharedNames,
        @Nullable Instant expiresAt,
        List<String> creators) {
    /** Why a prefix fails {@link #endsInSeparator}. */
    public static final String SEPARATOR_RULE =
            "must each end in one of . : - _ @, such as shop. or shop@, since shop would also cover shopper";

    public Identity(String name, Set<Scope> scopes, List<String> prefixes) {
        this(name, scopes, prefixes, false);
    }

    public Identity(String name, Set<Scope> scopes, List<String> prefixes, boolean sharedNames) {
        this(name, scopes, prefixes, sharedNames, null);
    }

    public Identity(
            String name, Set<Scope> scopes, List<String> prefixes, boolean sharedNames, @Nullable Instant expiresAt) {
        this(name, scopes, prefixes, sharedNames, expiresAt, List.of());
    }

    public boolean hasExpired(InstantSource clock) {
        return expiresAt != null && !clock.instant().isBefore(expiresAt);
    }

    public static boolean endsInSeparator(String prefix) {
        return prefix.matches(".*[.:_@-]");
    }

    /** Whether a {@code name@set} can start with this text. */
    public static boolean isPrefix(String text) {
        return TextChecks.isName(text.replaceFirst("@[\\w-]{0,40}$", ""));
    }

    public boolean has(Scope scope) {
        return scopes.contains(scope) || scopes.contains(Scope.ADMIN);
    }

    /** Whether it has a scope that counts only from an address that may administer. */
    public boolean administers() {
        return has(Scope.FINANCE) || has(Scope.OPERATE);
    }

    /** What is left of a token at an address that may not administer. */
    public Identity withoutAdmin() {
        Set<Scope> left = Stream.of(Scope.READ, Scope.WRITE).filter(this::has).collect(Collectors.toSet());
        return new Identity(name, left, prefixes, sharedNames, expiresAt, creators);
    }

    public OwnNames ownNames() {
        return new OwnNames(sharedNames ? List.of() : prefixes);
    }

    public Caller caller(String city, Origin.Via via) {
        return new Caller(
                new Origin(name, city, via),
                has(Scope.ADMIN),
                has(Scope.WRITE),
                has(Scope.FINANCE),
                prefixes,
                creators,
                false);
    }
}
