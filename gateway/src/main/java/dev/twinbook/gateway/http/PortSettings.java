package dev.twinbook.gateway.http;

import dev.twinbook.gateway.access.Allowlist;
import dev.twinbook.gateway.access.Tokens;
import javax.net.ssl.KeyManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * Where a port listens, and whom it lets in.
 *
 * @param tls its certificate and key; null for plain HTTP
 * @param administrators the addresses from which a token has its admin scope
 */
public record PortSettings(
        String host,
        int port,
        @Nullable KeyManagerFactory tls,
        Allowlist allowlist,
        Allowlist administrators,
        Tokens tokens) {}
