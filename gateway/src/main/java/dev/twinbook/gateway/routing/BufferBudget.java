package dev.twinbook.gateway.routing;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory of all waiting rooms. However many Sets a dead city has, what waits for them is bounded as a whole, and
 * every other Set keeps its own share.
 */
final class BufferBudget {
    private static final long BYTES = 32 << 20;

    private final AtomicInteger rooms = new AtomicInteger();
    private final AtomicLong taken = new AtomicLong();

    void addRoom() {
        rooms.incrementAndGet();
    }

    boolean admitsMore(long bytesInRoom) {
        return taken.get() < BYTES || bytesInRoom < BYTES / rooms.get();
    }

    void change(long bytes) {
        taken.addAndGet(bytes);
    }
}
