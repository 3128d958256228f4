package dev.twinbook.gateway.access;

import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.OwnNames;
import dev.twinbook.schemas.event.Origin;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Whom a token, or the Kafka intake, stands for.
 *
 * @param name recorded in the events that it causes
 * @param prefixes what the names that it uses must start with; empty for any name
 * @param sharedNames whether the prefixes leave its command ids, and its names for orders and holds, free
 */
public record Identity(String name, Set<Scope> scopes, List<String> prefixes, boolean sharedNames) {
    /** Why a prefix fails {@link #endsInSeparator}. */
    public static final String SEPARATOR_RULE =
            "must each end in one of . : - _ @, such as shop. or shop@, since shop would also cover shopper";

    public Identity(String name, Set<Scope> scopes, List<String> prefixes) {
        this(name, scopes, prefixes, false);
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

    /** What is left of a token at an address that may not administer. */
    public Identity withoutAdmin() {
        Set<Scope> left = Stream.of(Scope.READ, Scope.WRITE).filter(this::has).collect(Collectors.toSet());
        return new Identity(name, left, prefixes, sharedNames);
    }

    public OwnNames ownNames() {
        return new OwnNames(sharedNames ? List.of() : prefixes);
    }

    public Caller caller(String city, Origin.Via via) {
        return new Caller(
                new Origin(name, city, via), has(Scope.ADMIN), has(Scope.WRITE), has(Scope.FINANCE), prefixes, false);
    }
}
