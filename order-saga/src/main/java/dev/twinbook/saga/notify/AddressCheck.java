package dev.twinbook.saga.notify;

import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Keeps notifications to the public internet and the networks that the configuration lists. */
public final class AddressCheck {
    private static final int MAX_URL = 2_000;
    private static final int LAST_PORT = 65_535;
    private static final List<IpRange> GLOBAL = networks("0.0.0.0/0 2000::/3");

    /** Unspecified, private, shared, loopback, link-local, protocol, documentation, benchmark, tunnel and multicast ranges. */
    private static final List<IpRange> SPECIAL = networks("""
            0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24
            192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3
            2001::/23 2001:db8::/32 2002::/16 3fff::/20""");

    private final List<IpRange> listed;

    /** An endpoint cannot be called. The message is safe to store: it repeats no part of the URL. */
    public static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refused(String why) {
            super(why);
        }
    }

    public AddressCheck(List<IpRange> listed) {
        this.listed = listed;
    }

    private static List<IpRange> networks(String text) {
        return Stream.of(text.split("\\s+")).map(IpRange::parse).toList();
    }

    boolean allows(InetAddress address) {
        Predicate<IpRange> holdsIt = network -> network.contains(address.getAddress());
        return isListed(address)
                || (GLOBAL.stream().anyMatch(holdsIt) && SPECIAL.stream().noneMatch(holdsIt));
    }

    private boolean isListed(InetAddress address) {
        return listed.stream().anyMatch(network -> network.contains(address.getAddress()));
    }

    /** Orders must not cross the internet in the clear. */
    void requireTls(URI url, List<InetAddress> addresses) {
        if (!url.getScheme().equalsIgnoreCase("https") && !addresses.stream().allMatch(this::isListed)) {
            throw new Refused("the URL must be https, unless its host is in notifications.allowed_networks");
        }
    }

    /** Looks the host up, which blocks. The caller must connect to an address from here, and not look it up again. */
    List<InetAddress> resolve(URI url) {
        try {
            return requireAllowed(List.of(InetAddress.getAllByName(url.getHost())));
        } catch (UnknownHostException e) {
            throw new Refused("the host's name is unknown");
        }
    }

    List<InetAddress> requireAllowed(List<InetAddress> addresses) {
        if (!addresses.stream().allMatch(this::allows)) {
            throw new Refused("the host's address is not public, nor in notifications.allowed_networks");
        }
        return addresses;
    }

    static URI url(String text) {
        try {
            URI url = new URI(new URI(text).toASCIIString());
            if (text.length() <= MAX_URL
                    && String.valueOf(url.getScheme()).matches("(?i)https?")
                    && url.getHost() != null
                    && url.getPort() != 0
                    && url.getPort() <= LAST_PORT
                    && url.getRawUserInfo() == null
                    && url.getRawFragment() == null) {
                return url;
            }
        } catch (URISyntaxException e) {
            throw new Refused("the URL is malformed");
        }
        throw new Refused("the URL must be http or https, with a host, without a login or fragment, in " + MAX_URL
                + " characters");
    }
}
