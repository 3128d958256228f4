package dev.twinbook.app.config;

import dev.twinbook.gateway.access.Allowlist;
import dev.twinbook.saga.notify.IpRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who may reach each kind of port. One without a list lets every address in.
 *
 * @param admin also who may use the admin scope on the payments port
 * @param trustedProxies whose X-Forwarded-For is believed
 * @param withoutTls whether a node may listen and connect beyond loopback without TLS
 */
public record AccessConfig(
        @Nullable List<IpRange> http,
        @Nullable List<IpRange> admin,
        @Nullable List<IpRange> lane,
        List<IpRange> trustedProxies,
        @Default("false") boolean withoutTls) {
    public AccessConfig {
        checkFilled("http", http);
        checkFilled("admin", admin);
        checkFilled("lane", lane);
    }

    public Allowlist forHttp() {
        return allowlist(http, trustedProxies);
    }

    public Allowlist forAdmin() {
        return allowlist(admin, trustedProxies);
    }

    /** An admin port without a list must not be a way around the list of the payments port. */
    public boolean adminPortTakesCommands() {
        return admin != null || http == null;
    }

    public Allowlist forLane() {
        return allowlist(lane, List.of());
    }

    private static Allowlist allowlist(@Nullable List<IpRange> allowed, List<IpRange> proxies) {
        return allowed == null ? Allowlist.ANYONE : new Allowlist(allowed, proxies);
    }

    /** An empty list could mean nobody or anybody. */
    private static void checkFilled(String key, @Nullable List<IpRange> allowed) {
        BadKey.unless(allowed == null || !allowed.isEmpty(), key, "must list an address, or be left out to allow all");
    }
}
