package dev.twinbook.app.config;

import dev.twinbook.saga.notify.Network;
import java.util.List;

/**
 * Who may reach each kind of port. An empty list lets every address in.
 *
 * @param trustedProxies whose X-Forwarded-For is believed
 * @param withoutTls whether a node may listen beyond loopback without TLS
 */
public record AccessConfig(
        List<Network> http,
        List<Network> admin,
        List<Network> lane,
        List<Network> trustedProxies,
        @Default("false") boolean withoutTls) {}
