package dev.twinbook.gateway.rpc;

import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * What secures the calls between nodes.
 *
 * @param secret by which nodes know each other
 * @param identity the certificate that this node's server shows; null without TLS
 * @param trust the authorities that this node's clients trust; null without TLS
 */
public record RpcCredentials(
        String secret,
        @Nullable KeyManagerFactory identity,
        @Nullable TrustManagerFactory trust) {
    @Override
    public String toString() {
        return "the credentials of a node";
    }
}
