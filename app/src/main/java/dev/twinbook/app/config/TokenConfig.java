package dev.twinbook.app.config;

import dev.twinbook.gateway.access.Identity;
import dev.twinbook.gateway.access.Scope;
import java.util.List;
import java.util.Set;

/** A caller over HTTP. With no prefixes it may use every name. */
public record TokenConfig(String name, Secret secret, Set<Scope> scopes, List<String> prefixes) {
    private static final int SHORTEST_SECRET = 16;

    public TokenConfig {
        BadKey.unless(
                secret.value().length() >= SHORTEST_SECRET && secret.value().matches("[!-~]+"),
                "secret",
                "must be at least " + SHORTEST_SECRET + " ASCII characters without spaces");
        BadKey.unless(!scopes.isEmpty(), "scopes", "must list some of read, write and admin");
        BadKey.unless(
                prefixes.stream().allMatch(Identity::isPrefix),
                "prefixes",
                "must be beginnings of names, with no wildcard");
    }
}
