package dev.twinbook.gateway.http;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Closes a port's connections without dropping a request. Vert.x's own shutdown closes each connection that is between
 * two requests, and so loses the next one if it is already on the wire.
 */
final class ConnectionDrain {
    /** How long a connection that was left open has to bring its next request. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private final ListeningTransport transport;
    private volatile boolean begun;
    private volatile long lastLeftOpenNanos = System.nanoTime() - GRACE.toNanos();

    ConnectionDrain(ListeningTransport transport) {
        this.transport = transport;
    }

    void connected() {
        lastLeftOpenNanos = System.nanoTime();
    }

    /** Whether an answer that goes out now may leave its connection open. */
    boolean leavesOpen(long nowNanos) {
        if (begun) {
            return false;
        }
        lastLeftOpenNanos = nowNanos;
        return true;
    }

    /** Stops listening first, so that a client that reconnects is refused, and not accepted and then dropped. */
    void run() {
        transport.stopListening();
        begun = true;
        for (long left = graceLeftNanos(); left > 0; left = graceLeftNanos()) {
            LockSupport.parkNanos(left);
        }
    }

    private long graceLeftNanos() {
        return lastLeftOpenNanos + GRACE.toNanos() - System.nanoTime();
    }
}
