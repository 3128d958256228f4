package dev.twinbook.app.node;

import dev.twinbook.app.config.AccessConfig;
import dev.twinbook.app.config.Address;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.OidcConfig;
import dev.twinbook.app.config.TlsConfig;
import dev.twinbook.app.config.TokenConfig;
import dev.twinbook.gateway.access.Allowlist;
import dev.twinbook.gateway.access.TokenExpiry;
import dev.twinbook.gateway.access.TokenStore;
import dev.twinbook.gateway.access.Tokens;
import dev.twinbook.gateway.api.TokenApi;
import dev.twinbook.gateway.http.HttpPort;
import dev.twinbook.gateway.http.PortSettings;
import dev.twinbook.gateway.oidc.IdentityProvider;
import dev.twinbook.gateway.oidc.PersonNames;
import dev.twinbook.gateway.oidc.ProviderTokens;
import dev.twinbook.gateway.oidc.SignInApi;
import dev.twinbook.gateway.rpc.RpcCredentials;
import dev.twinbook.runtime.time.LedgerClock;
import java.util.List;
import java.util.stream.Collectors;

/** Wires tokens, allowlists and TLS, and opens the HTTP ports behind them. */
final class AccessWiring {
    private AccessWiring() {}

    static Tokens startTokens(NodeContext site, LedgerWiring ledger) {
        TokenStore tokens = new TokenStore(
                site.deployment().tokens().stream()
                        .collect(Collectors.toMap(token -> token.secret().value(), TokenConfig::identity)),
                ledger.view(),
                ledger.control(),
                LedgerClock.SOURCE);
        site.parts().report("tokens", new TokenExpiry(tokens, LedgerClock.SOURCE, site.meters())::report);
        site.parts()
                .onBothPorts(new TokenApi(
                        tokens, site.city(), site.deployment().kafkaIdentity().name()));
        ApprovalWiring.start(site, ledger, tokens);
        OidcConfig oidc = site.deployment().oidc();
        if (oidc == null) {
            site.parts().adminApis.add(new SignInApi(null, tokens));
            return tokens;
        }
        return withProvider(site, ledger, tokens, oidc);
    }

    private static Tokens withProvider(NodeContext site, LedgerWiring ledger, Tokens own, OidcConfig oidc) {
        NodeParts parts = site.parts();
        IdentityProvider provider = parts.own(new IdentityProvider(oidc.settings()));
        Tokens tokens = parts.own(
                new ProviderTokens(own, provider, new PersonNames(ledger.view(), ledger.control(), site.system())));
        parts.report("oidc", provider::report);
        parts.adminApis.add(new SignInApi(provider, tokens));
        return tokens;
    }

    static void listen(NodeContext site, Tokens tokens) {
        AccessConfig access = site.deployment().access();
        NodeParts parts = site.parts();
        HttpPort admin = parts.own(HttpPort.admin(
                portSettings(site, site.self().admin(), access.forAdmin(), tokens), parts.adminApis, site.meters()));
        HttpPort payments = parts.own(HttpPort.payments(
                portSettings(site, site.self().http(), access.forHttp(), tokens), parts.paymentApis, site.meters()));
        parts.drains.addAll(List.of(admin::drain, payments::drain));
    }

    private static PortSettings portSettings(NodeContext site, Address address, Allowlist allowlist, Tokens tokens) {
        TlsConfig tls = site.deployment().tls();
        Allowlist administrators = site.deployment().access().forAdmin();
        return new PortSettings(
                address.host(), address.port(), tls == null ? null : tls.identity(), allowlist, administrators, tokens);
    }

    static RpcCredentials rpcCredentials(Deployment deployment) {
        TlsConfig tls = deployment.tls();
        return new RpcCredentials(
                deployment.nodeSecret() == null ? "" : deployment.nodeSecret().value(),
                tls == null ? null : tls.identity(),
                tls == null ? null : tls.trust());
    }
}
