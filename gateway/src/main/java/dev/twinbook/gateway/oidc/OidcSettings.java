package dev.twinbook.gateway.oidc;

import dev.twinbook.gateway.access.Scope;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Which provider is believed, and what its groups may do.
 *
 * @param clientSecret null for a public client
 * @param requestScopes the provider's scopes, which the console asks for beside those of OpenID Connect
 * @param sockets null to trust what Java trusts
 */
public record OidcSettings(
        String issuer,
        String clientId,
        @Nullable String clientSecret,
        String audience,
        String groupsClaim,
        Map<String, Set<Scope>> groups,
        List<String> requestScopes,
        @Nullable SSLSocketFactory sockets) {
    @Override
    public String toString() {
        return "OidcSettings[" + issuer + "]";
    }
}
