package dev.twinbook.gateway.access;

import dev.twinbook.saga.notify.IpRange;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The addresses that may use a port.
 *
 * @param allowed empty for every address
 * @param proxies those whose word on the client's address is believed
 */
public record Allowlist(List<IpRange> allowed, List<IpRange> proxies) {
    public static final Allowlist ANYONE = new Allowlist(List.of(), List.of());

    private static final Pattern WITH_PORT = Pattern.compile("^\\[(.+)](?::\\d+)?$|^([\\d.]+):\\d+$");

    public boolean admitsAnyone() {
        return allowed.isEmpty();
    }

    /**
     * Each proxy appends the address that it saw, so the client is the last that is no listed proxy. What stands before
     * it may be made up.
     *
     * @param peer the other end of the connection
     * @param forwardedFor the X-Forwarded-For headers, in order
     */
    public boolean admits(String peer, List<String> forwardedFor) {
        InetAddress client = NetUtil.createInetAddressFromIpAddressString(peer);
        if (!forwardedFor.isEmpty()) {
            String[] hops = String.join(",", forwardedFor).split(",", -1);
            for (int i = hops.length - 1; i >= 0 && isIn(proxies, client); i--) {
                client = NetUtil.createInetAddressFromIpAddressString(
                        WITH_PORT.matcher(hops[i].strip()).replaceFirst("$1$2"));
            }
        }
        return admitsAnyone() || isIn(allowed, client);
    }

    private static boolean isIn(List<IpRange> networks, @Nullable InetAddress address) {
        return address != null && networks.stream().anyMatch(network -> network.contains(address.getAddress()));
    }
}
