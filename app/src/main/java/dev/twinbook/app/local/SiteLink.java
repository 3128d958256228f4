package dev.twinbook.app.local;

import static java.util.Objects.requireNonNull;

import dev.twinbook.app.config.Address;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.SandboxException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/**
 * The way from one sandbox site to another, which every connection that the first opens to the second takes. It delays
 * what is sent and what is answered. While it is cut nothing arrives and nothing is refused, as with a broken cable.
 */
final class SiteLink implements AutoCloseable {
    private final Duration delay;
    private final Map<Integer, Integer> targets = new ConcurrentHashMap<>();
    private final Map<Integer, ServerSocket> listening = new HashMap<>();
    private final Set<DelayedConnection> crossings = ConcurrentHashMap.newKeySet();
    private volatile boolean cut;

    SiteLink(Duration delay) {
        this.delay = delay;
    }

    /** Forwards a port on this side to a port on the other side, from the next {@link #open} on. */
    Address forward(int port, int target) {
        targets.put(port, target);
        return new Address(Ports.LOOPBACK, port);
    }

    synchronized void open() {
        targets.keySet().forEach(port -> listening.computeIfAbsent(port, this::listen));
    }

    void setCut(boolean cut) {
        this.cut = cut;
    }

    private ServerSocket listen(int port) {
        try {
            ServerSocket server = new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
            DelayedConnection.spawn(() -> accept(server, requireNonNull(targets.get(port))));
            return server;
        } catch (IOException e) {
            throw new SandboxException("cannot listen on port " + port, e);
        }
    }

    private void accept(ServerSocket server, int target) {
        while (!server.isClosed()) {
            try {
                DelayedConnection crossing =
                        new DelayedConnection(server.accept(), delay, () -> cut, crossings::remove);
                crossings.add(crossing);
                crossing.start(target);
            } catch (IOException e) {
                LoggerFactory.getLogger(SiteLink.class).debug("a link took no connection", e);
            }
        }
    }

    @Override
    public synchronized void close() {
        listening.values().forEach(DelayedConnection::closeQuietly);
        crossings.forEach(DelayedConnection::close);
    }
}
