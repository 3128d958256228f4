package dev.twinbook.app.config;

import dev.twinbook.gateway.access.Identity;
import dev.twinbook.gateway.access.Scope;
import java.util.List;
import java.util.Set;

/** A caller over HTTP. With no prefixes it may use every name. */
public record TokenConfig(
        String name,
        Secret secret,
        Set<Scope> scopes,
        List<String> prefixes,
        @Default("false") boolean sharedNames) {
    private static final int MIN_SECRET = 16;

    public TokenConfig {
        BadKey.unless(
                secret.value().length() >= MIN_SECRET && secret.value().matches("[!-~]+"),
                "secret",
                "must be at least " + MIN_SECRET + " ASCII characters without spaces");
        BadKey.unless(!scopes.isEmpty(), "scopes", "must list some of " + Scope.NAMES);
        checkPrefixes(prefixes, sharedNames);
    }

    public Identity identity() {
        return new Identity(name, scopes, prefixes, sharedNames);
    }

    static void checkPrefixes(List<String> prefixes, boolean sharedNames) {
        BadKey.unless(
                prefixes.stream().allMatch(Identity::isPrefix),
                "prefixes",
                "must be beginnings of names, with no wildcard");
        BadKey.unless(
                sharedNames || prefixes.stream().allMatch(Identity::endsInSeparator),
                "prefixes",
                Identity.SEPARATOR_RULE);
    }
}
