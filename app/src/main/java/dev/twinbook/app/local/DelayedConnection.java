package dev.twinbook.app.local;

import dev.twinbook.runtime.time.MonotonicTime;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** One connection over a {@link SiteLink}. Bytes are read at once and passed on when due, so delay costs no bandwidth. */
final class DelayedConnection implements AutoCloseable {
    /** An empty array marks the end of the stream. */
    @SuppressWarnings("ArrayRecordComponent")
    private record DelayedBytes(byte[] bytes, MonotonicTime due) {}

    private static final int CHUNK_BYTES = 128 << 10;
    private static final int MAX_CHUNKS_ON_THE_WAY = 512;
    private static final Duration CUT_POLL_INTERVAL = Duration.ofMillis(20);

    private final Socket near;
    private final Socket far = new Socket();
    private final Duration delay;
    private final BooleanSupplier cut;
    private final Consumer<DelayedConnection> ended;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();

    DelayedConnection(Socket near, Duration delay, BooleanSupplier cut, Consumer<DelayedConnection> ended) {
        this.near = near;
        this.delay = delay;
        this.cut = cut;
        this.ended = ended;
    }

    void start(int target) {
        try {
            near.setTcpNoDelay(true);
            far.setTcpNoDelay(true);
            far.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), target));
        } catch (IOException refused) {
            close();
            return;
        }
        carry(near, far);
        carry(far, near);
    }

    private void carry(Socket from, Socket to) {
        BlockingQueue<DelayedBytes> onTheWay = new ArrayBlockingQueue<>(MAX_CHUNKS_ON_THE_WAY);
        threads.add(spawn(() -> deliver(onTheWay, to)));
        threads.add(spawn(() -> collect(from, onTheWay)));
    }

    private void collect(Socket from, BlockingQueue<DelayedBytes> onTheWay) {
        byte[] buffer = new byte[CHUNK_BYTES];
        try {
            int count;
            do {
                count = read(from, buffer);
                onTheWay.put(new DelayedBytes(Arrays.copyOf(buffer, count), MonotonicTime.in(delay)));
            } while (count > 0);
            // Connections whose clients give up during a long cut must not pile up.
            if (cut.getAsBoolean() && from.equals(near)) {
                close();
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private static int read(Socket from, byte[] buffer) {
        try {
            return Math.max(0, from.getInputStream().read(buffer));
        } catch (IOException reset) {
            return 0;
        }
    }

    private void deliver(BlockingQueue<DelayedBytes> onTheWay, Socket to) {
        try {
            DelayedBytes chunk;
            do {
                chunk = onTheWay.take();
                awaitDue(chunk);
                to.getOutputStream().write(chunk.bytes());
            } while (chunk.bytes().length > 0);
        } catch (IOException | InterruptedException e) {
            LoggerFactory.getLogger(DelayedConnection.class).debug("a connection over a link has ended", e);
        } finally {
            close();
        }
    }

    private void awaitDue(DelayedBytes chunk) throws InterruptedException {
        while (cut.getAsBoolean() || !chunk.due().hasPassed()) {
            LockSupport.parkNanos(
                    cut.getAsBoolean()
                            ? CUT_POLL_INTERVAL.toNanos()
                            : chunk.due().remaining().toNanos());
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }

    @Override
    public void close() {
        closeQuietly(near);
        closeQuietly(far);
        threads.forEach(Thread::interrupt);
        ended.accept(this);
    }

    static Thread spawn(Runnable task) {
        Thread thread = new Thread(task, "link");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(DelayedConnection.class).debug("a socket did not close", e);
        }
    }
}
