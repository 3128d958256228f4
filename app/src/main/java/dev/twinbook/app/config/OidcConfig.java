package dev.twinbook.app.config;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.oidc.OidcSettings;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The OpenID Connect provider at which people sign in.
 *
 * @param audience null for the client's id
 */
public record OidcConfig(
        URI issuer,
        String clientId,
        @Nullable Secret clientSecret,
        @Nullable String audience,
        @Default("groups") String groupsClaim,
        Map<String, Set<Scope>> groups,
        List<String> requestScopes,
        @Nullable TlsConfig tls) {
    public OidcConfig {
        BadKey.unless(
                issuer.toString().matches("https?://[^/?#@]+(/[^?#]*)?"),
                "issuer",
                "must look like https://login.example.com/realms/staff");
        BadKey.unless(!clientId.isBlank(), "client_id", "must not be empty");
        BadKey.unless(audience == null || !audience.isBlank(), "audience", "must not be empty");
        BadKey.unless(!groups.isEmpty(), "groups", "must give scopes to at least one group");
        groups.forEach((group, scopes) ->
                BadKey.unless(!scopes.isEmpty(), "groups." + group, "must list some of " + Scope.NAMES));
        BadKey.unless(
                requestScopes.stream().allMatch(scope -> scope.matches("[!-~]+")),
                "request_scopes",
                "must each be one word");
    }

    public OidcSettings settings() {
        return new OidcSettings(
                issuer.toString(),
                clientId,
                clientSecret == null ? null : clientSecret.value(),
                Objects.requireNonNullElse(audience, clientId),
                groupsClaim,
                groups,
                requestScopes,
                tls == null ? null : tls.sockets());
    }
}
