package dev.twinbook.gateway.lanes;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * What secures the lanes.
 *
 * @param secret by which nodes know each other
 * @param tls null for lanes in the clear
 */
public record LaneKeys(String secret, @Nullable SSLSocketFactory tls) {
    /** The socket to read and write. With TLS, a caller checks that the certificate names the host that it called. */
    Socket secure(Socket plain, boolean caller) throws IOException {
        if (tls == null) {
            return plain;
        }
        if (!caller) {
            return tls.createSocket(plain, null, true);
        }
        String host = ((InetSocketAddress) plain.getRemoteSocketAddress()).getHostString();
        SSLSocket secured = (SSLSocket) tls.createSocket(plain, host, plain.getPort(), true);
        SSLParameters checks = secured.getSSLParameters();
        checks.setEndpointIdentificationAlgorithm("HTTPS");
        secured.setSSLParameters(checks);
        return secured;
    }

    @Override
    public String toString() {
        return "the lanes' keys";
    }
}
