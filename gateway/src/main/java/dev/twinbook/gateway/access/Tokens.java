package dev.twinbook.gateway.access;

import dev.twinbook.schemas.Sha256;
import java.util.Base64;
import java.util.Optional;

/** Finds a token by the hash of its secret. It is asked on an event loop for every request, so it must not block. */
public interface Tokens {
    Optional<Identity> withHash(String hash);

    static String hash(String secret) {
        return Base64.getEncoder().encodeToString(Sha256.of(secret));
    }
}
