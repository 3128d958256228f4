package dev.twinbook.sandbox;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Hands out loopback ports. A port stays reserved until this JVM ends, so that no other sandbox takes it while its
 * server is starting or down. The reservation is the UDP port of the same number, which holds against every user.
 */
public final class Ports {
    public static final String LOOPBACK = "127.0.0.1";
    /** In place of a usual port: any will do. */
    public static final int ANY = 0;

    // Below the range from which systems number outgoing connections.
    private static final int FIRST = 20_000;
    private static final int LAST = 32_000;
    private static final int TRIES = 1_000;

    private static final Map<Integer, DatagramSocket> reserved = new HashMap<>();

    private Ports() {}

    public static int free() {
        return free(ANY);
    }

    /** The usual port if nobody has it, or else another. */
    static synchronized int free(int defaultPort) {
        int port = defaultPort;
        for (int i = 0; i < TRIES; i++) {
            if (port != ANY && !reserved.containsKey(port) && reserve(port)) {
                return port;
            }
            port = ThreadLocalRandom.current().nextInt(FIRST, LAST);
        }
        throw new SandboxException("no free port between " + FIRST + " and " + LAST);
    }

    /** Takes this very port, which this JVM may have had before. False if it is busy. */
    static synchronized boolean reserve(int port) {
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        try (ServerSocket probe = new ServerSocket()) {
            // First the reservation, since a probe of another sandbox's port could keep its server from binding.
            if (!reserved.containsKey(port)) {
                reserved.put(port, new DatagramSocket(address));
            }
            probe.bind(address);
            return true;
        } catch (IOException busy) {
            Optional.ofNullable(reserved.remove(port)).ifPresent(DatagramSocket::close);
            return false;
        }
    }
}
