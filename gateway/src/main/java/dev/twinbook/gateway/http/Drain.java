package dev.twinbook.gateway.http;

import io.netty.channel.Channel;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.impl.ConnectionBase;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Turns a port's callers away without dropping a request. Vert.x's own shutdown closes each connection that is between
 * two requests, and so loses the next one if it is already on the wire.
 */
final class Drain {
    /** How long a connection that was left open has to bring its next request. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private volatile @Nullable Channel listening;
    private volatile boolean begun;
    private volatile long lastLeftOpenNanos = System.nanoTime() - GRACE.toNanos();

    /** Vert.x has no call that stops listening and keeps the connections, so the socket is found through one. */
    void connected(HttpConnection connection) {
        listening = ((ConnectionBase) connection).channel().parent();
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

    /** Stops listening first, so that a caller who is told to go is refused rather than taken and dropped. */
    void run() {
        Channel socket = listening;
        if (socket != null) {
            socket.close().awaitUninterruptibly();
        }
        begun = true;
        for (long left = graceLeftNanos(); left > 0; left = graceLeftNanos()) {
            LockSupport.parkNanos(left);
        }
    }

    private long graceLeftNanos() {
        return lastLeftOpenNanos + GRACE.toNanos() - System.nanoTime();
    }
}
