package dev.twinbook.gateway.access;

import dev.twinbook.schemas.Sha256;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Finds whom a token stands for. It is asked on an event loop for every request, so it must not block. */
public interface Tokens {
    /** A token that is known to be valid now, by the hash of its secret. */
    Optional<Identity> withHash(String hash);

    /** Takes the time to check a token that {@link #withHash} lacks, and fails with a {@link RefusedTokenException}. */
    default CompletableFuture<Identity> verify(String secret) {
        return CompletableFuture.failedFuture(new RefusedTokenException("unknown token"));
    }

    static String hash(String secret) {
        return Base64.getEncoder().encodeToString(Sha256.of(secret));
    }
}
