package dev.twinbook.app.local;

import dev.twinbook.app.config.Address;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.ServerFolder;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The links between a sandbox's cities, and from each to the witness. */
final class SandboxNetwork implements AutoCloseable {
    private record Ends(String from, String to) {}

    private final ServerFolder folder;
    private final Duration delay;
    private final Map<Ends, SiteLink> links = new HashMap<>();
    private final Map<String, Address> addresses = new HashMap<>();

    SandboxNetwork(ServerFolder folder, Duration delay) {
        this.folder = folder;
        this.delay = delay;
    }

    /** The address at which a city reaches one server of another site. */
    synchronized Address route(String from, String to, String server, int port) {
        return addresses.computeIfAbsent(
                String.join(".", from, to, server),
                name -> links.computeIfAbsent(new Ends(from, to), ends -> new SiteLink(delay))
                        .forward(folder.port(name, Ports.ANY), port));
    }

    synchronized void open() {
        links.values().forEach(SiteLink::open);
    }

    /**
     * Cuts or heals the connections that a site opens to another, and unless it is one way, the other's too.
     *
     * @param to null for all other sites
     */
    synchronized void setCut(String from, @Nullable String to, boolean oneWay, boolean cut) {
        links.forEach((ends, link) -> {
            boolean out = ends.from().equals(from) && (to == null || ends.to().equals(to));
            boolean back = ends.to().equals(from) && (to == null || ends.from().equals(to));
            if (out || (back && !oneWay)) {
                link.setCut(cut);
            }
        });
    }

    @Override
    public synchronized void close() {
        links.values().forEach(SiteLink::close);
    }
}
