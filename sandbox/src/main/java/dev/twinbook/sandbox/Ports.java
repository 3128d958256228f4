package dev.twinbook.sandbox;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Hands out loopback ports. A port stays reserved until this JVM ends, by a lock on one byte of a shared file, so
 * that no other sandbox takes it while its server is starting or down.
 */
public final class Ports {
    public static final String LOOPBACK = "127.0.0.1";
    /** In place of a usual port: any will do. */
    public static final int ANY = 0;

    // Below the range from which systems number outgoing connections.
    private static final int FIRST = 20_000;
    private static final int LAST = 32_000;
    private static final int TRIES = 1_000;

    private static final Map<Integer, FileLock> reserved = new HashMap<>();
    private static @Nullable FileChannel reservations;

    private Ports() {}

    public static int free() {
        return free(ANY);
    }

    /** The usual port if nobody has it, or else another. */
    static synchronized int free(int usual) {
        int port = usual;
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
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        } catch (IOException busy) {
            return false;
        }
        return reserved.computeIfAbsent(port, Ports::lock) != null;
    }

    private static @Nullable FileLock lock(int port) {
        Path file = Path.of(System.getProperty("java.io.tmpdir"), "twinbook-ports-" + System.getProperty("user.name"));
        try {
            if (reservations == null) {
                reservations = FileChannel.open(
                        file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
            }
            return reservations.tryLock(port, 1, false);
        } catch (IOException e) {
            throw new SandboxException("cannot reserve a port in " + file, e);
        }
    }
}
