package dev.twinbook.gateway.http;

import java.util.concurrent.Executor;

/**
 * How far an event loop is behind. It serves every ready connection once a lap, so requests wait as long as a lap takes,
 * unseen in their sockets. Only the loop's thread uses it.
 */
public final class EventLoopLag {
    /** What a request costs beyond its body, in bytes of body. */
    private static final int REQUEST_BYTES = 512;
    /** A shorter lap is not timed. */
    private static final int TIMED_FROM_BYTES = 128 << 10;

    private final Executor afterThisIteration;
    private long bytes;
    private long startNanos;
    private boolean timing;

    EventLoopLag(Executor afterThisIteration) {
        this.afterThisIteration = afterThisIteration;
    }

    void took(int bodyBytes) {
        bytes += REQUEST_BYTES + bodyBytes;
        if (!timing && bytes > TIMED_FROM_BYTES) {
            timing = true;
            startNanos = System.nanoTime();
            afterThisIteration.execute(() -> {
                timing = false;
                bytes = 0;
            });
        }
    }

    /** The work that this lap has taken on so far. */
    public long bytes() {
        return bytes;
    }

    public long nanos() {
        return timing ? System.nanoTime() - startNanos : 0;
    }
}
