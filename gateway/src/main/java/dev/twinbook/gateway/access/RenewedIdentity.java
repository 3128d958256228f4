package dev.twinbook.gateway.access;

import java.net.Socket;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/**
 * Gives each handshake the newest certificate. A handshake asks for the key and the chain apart, so each certificate has
 * an alias of its own, and a renewal between the two questions cannot mix them.
 */
final class RenewedIdentity extends X509ExtendedKeyManager {
    /** @param alias differs for each chain */
    record KeyAndChain(String alias, PrivateKey key, List<X509Certificate> chain) {}

    private final Supplier<KeyAndChain> newest;
    private final Map<String, KeyAndChain> byAlias = new ConcurrentHashMap<>();

    RenewedIdentity(Supplier<KeyAndChain> newest) {
        this.newest = newest;
    }

    private @Nullable String choose(String... keyTypes) {
        KeyAndChain identity = newest.get();
        byAlias.put(identity.alias(), identity);
        return Stream.of(keyTypes).anyMatch(identity.key().getAlgorithm()::equals) ? identity.alias() : null;
    }

    @Override
    public @Nullable String chooseEngineServerAlias(String keyType, Principal[] issuers, SSLEngine engine) {
        return choose(keyType);
    }

    @Override
    public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
        return choose(keyType);
    }

    @Override
    public @Nullable String chooseEngineClientAlias(String[] keyTypes, Principal[] issuers, SSLEngine engine) {
        return choose(keyTypes);
    }

    @Override
    public @Nullable String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
        return choose(keyTypes);
    }

    @Override
    public String[] getServerAliases(String keyType, Principal[] issuers) {
        return Stream.ofNullable(choose(keyType)).toArray(String[]::new);
    }

    @Override
    public String[] getClientAliases(String keyType, Principal[] issuers) {
        return getServerAliases(keyType, issuers);
    }

    @Override
    public X509Certificate @Nullable [] getCertificateChain(String alias) {
        KeyAndChain identity = byAlias.get(alias);
        return identity == null ? null : identity.chain().toArray(X509Certificate[]::new);
    }

    @Override
    public @Nullable PrivateKey getPrivateKey(String alias) {
        KeyAndChain identity = byAlias.get(alias);
        return identity == null ? null : identity.key();
    }
}
