package dev.twinbook.gateway.access;

import dev.twinbook.schemas.Sha256;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Finds a token by the hash of its secret. It is asked on an event loop for every request, so it must not block. */
public interface Tokens {
    Optional<Identity> withHash(String hash);

    static String hash(String secret) {
        return Base64.getEncoder().encodeToString(Sha256.of(secret));
    }

    /** Fixed tokens, of whose secrets only the hashes are kept. */
    static Tokens of(Map<String, Identity> bySecret) {
        Map<String, Identity> byHash = new HashMap<>();
        bySecret.forEach((secret, identity) -> byHash.put(hash(secret), identity));
        return hash -> Optional.ofNullable(byHash.get(hash));
    }
}
