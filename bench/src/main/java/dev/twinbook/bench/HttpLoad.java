package dev.twinbook.bench;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/**
 * Posts commands from one thread over plain sockets, since the load shares its cores with the product. Each connection
 * has one request under way. It throws unless every command is accepted or pending, and none is a duplicate.
 */
final class HttpLoad {
    private static final Duration SILENCE = Duration.ofMinutes(1);
    private static final Duration NO_END = Duration.ofDays(1);

    private final URI node;
    private final String token;
    private final boolean mayBeShed;

    HttpLoad(URI node, String token) {
        this(node, token, false);
    }

    private HttpLoad(URI node, String token, boolean mayBeShed) {
        this.node = node;
        this.token = token;
        this.mayBeShed = mayBeShed;
    }

    /** One that takes refusals for overload, and measures only what is accepted. */
    HttpLoad takingRefusals() {
        return new HttpLoad(node, token, true);
    }

    /** As fast as they are answered. With one command a request, it is sent alone rather than in an array. */
    LoadResult during(Duration length, int connections, int perRequest, Workload workload) throws IOException {
        return run(length, Long.MAX_VALUE, 0, connections, perRequest, workload);
    }

    LoadResult exactly(long commands, int connections, int perRequest, Workload workload) throws IOException {
        return run(NO_END, commands, 0, connections, perRequest, workload);
    }

    /** At a fixed rate, with latency counted from when each request should have been sent. */
    LoadResult paced(Duration length, int commandsASecond, int connections, int perRequest, Workload workload)
            throws IOException {
        long gapNanos = TimeUnit.SECONDS.toNanos(perRequest) / commandsASecond;
        return run(NO_END, commandsASecond * length.toSeconds(), gapNanos, connections, perRequest, workload);
    }

    private LoadResult run(Duration length, long max, long gapNanos, int connections, int perRequest, Workload workload)
            throws IOException {
        List<LoadConnection> lines = new ArrayList<>();
        try (Selector selector = Selector.open()) {
            for (int i = 0; i < connections; i++) {
                lines.add(new LoadConnection(
                        new InetSocketAddress(node.getHost(), node.getPort()), token, selector, mayBeShed));
            }
            Deque<LoadConnection> idle = new ArrayDeque<>(lines);
            Histogram latencies = new Histogram(3);
            long startNanos = System.nanoTime();
            long dueNanos = startNanos;
            long sent = 0;
            long accepted = 0;
            while (true) {
                long now = System.nanoTime();
                boolean more = sent < max && now - startNanos < length.toNanos();
                if (more && !idle.isEmpty() && now >= dueNanos) {
                    int count = (int) Math.min(perRequest, max - sent);
                    idle.pop().send(workload, count, perRequest > 1, gapNanos == 0 ? now : dueNanos);
                    sent += count;
                    dueNanos += gapNanos;
                    continue;
                }
                if (!more && idle.size() == connections) {
                    return new LoadResult(accepted, Duration.ofNanos(now - startNanos), latencies);
                }
                boolean pacing = more && !idle.isEmpty();
                int ready = selector.select(pacing ? 1 : SILENCE.toMillis());
                BenchRun.require(ready > 0 || pacing, "the node answers");
                for (SelectionKey key : selector.selectedKeys()) {
                    LoadConnection line = (LoadConnection) key.attachment();
                    if (line.advance()) {
                        accepted += line.accepted;
                        if (line.accepted > 0) {
                            latencies.recordValue((System.nanoTime() - line.sentNanos) / 1000);
                        }
                        idle.push(line);
                    }
                }
                selector.selectedKeys().clear();
            }
        } finally {
            for (LoadConnection line : lines) {
                line.close();
            }
        }
    }
}
