package dev.twinbook.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.HdrHistogram.Histogram;

/** Sends GET requests from one thread over plain sockets, one under way on each, and checks every answer. */
final class ReadLoad {
    /** A request, and the body that it must get. */
    record Probe(byte[] request, byte[] body) {}

    /** @param measured of the right answers */
    record Outcome(LoadResult measured, long refused, long wrong) {}

    private static final Duration SILENCE = Duration.ofSeconds(30);
    private static final String LENGTH = "content-length: ";
    private static final int MAX_HEAD_BYTES = 600;

    private final URI node;
    private final String token;
    private final ByteBuffer in = ByteBuffer.allocate(256 << 10);
    private final SplittableRandom random = new SplittableRandom(1);

    ReadLoad(URI node, String token) {
        this.node = node;
        this.token = token;
    }

    Probe probe(String path, String body) {
        String request = "GET " + path + " HTTP/1.1\r\nHost: " + node.getHost() + "\r\nAuthorization: Bearer " + token
                + "\r\n\r\n";
        return new Probe(request.getBytes(UTF_8), body.getBytes(UTF_8));
    }

    /** Each connection asks at least once, and goes on with random probes for that long. */
    Outcome during(Duration length, int connections, List<Probe> probes) throws IOException {
        List<Reader> readers = new ArrayList<>();
        try (Selector selector = Selector.open()) {
            while (readers.size() < connections) {
                readers.add(new Reader(selector));
            }
            Histogram latencies = new Histogram(3);
            long refused = 0;
            long wrong = 0;
            long startNanos = System.nanoTime();
            for (Reader reader : readers) {
                reader.ask(probes);
            }
            for (int busy = connections; busy > 0; selector.selectedKeys().clear()) {
                BenchRun.require(selector.select(SILENCE.toMillis()) > 0, "the node answers");
                for (SelectionKey key : selector.selectedKeys()) {
                    Reader reader = (Reader) key.attachment();
                    if (!reader.advance()) {
                        continue;
                    }
                    long now = System.nanoTime();
                    if (reader.status == 429 || reader.status == 503) {
                        refused++;
                    } else if (reader.status == 200 && reader.right) {
                        latencies.recordValue((now - reader.sentNanos) / 1000);
                    } else {
                        wrong++;
                    }
                    if (now - startNanos < length.toNanos()) {
                        reader.ask(probes);
                    } else {
                        busy--;
                    }
                }
            }
            return new Outcome(
                    new LoadResult(
                            latencies.getTotalCount(), Duration.ofNanos(System.nanoTime() - startNanos), latencies),
                    refused,
                    wrong);
        } finally {
            for (Reader reader : readers) {
                reader.channel.close();
            }
        }
    }

    private final class Reader {
        private final SocketChannel channel;
        private byte[] expected = {};
        private long sentNanos;
        private int status;
        private int length;
        private int received;
        private boolean right;

        Reader(Selector selector) throws IOException {
            channel = SocketChannel.open(new InetSocketAddress(node.getHost(), node.getPort()))
                    .setOption(StandardSocketOptions.TCP_NODELAY, true);
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
        }

        void ask(List<Probe> probes) throws IOException {
            Probe probe = probes.get(random.nextInt(probes.size()));
            expected = probe.body();
            status = 0;
            received = 0;
            sentNanos = System.nanoTime();
            BenchRun.require(
                    channel.write(ByteBuffer.wrap(probe.request())) == probe.request().length,
                    "a request fits the socket");
        }

        /** @return whether the whole answer has come */
        boolean advance() throws IOException {
            int end = channel.read(in.clear());
            BenchRun.require(end > 0, "the node keeps the connection");
            int start = status == 0 ? readHead(end) : 0;
            right = right && Arrays.equals(in.array(), start, end, expected, received, received + end - start);
            received += end - start;
            return received == length;
        }

        private int readHead(int end) {
            String head = new String(in.array(), 0, Math.min(end, MAX_HEAD_BYTES), ISO_8859_1);
            int at = head.indexOf(LENGTH) + LENGTH.length();
            int headEnd = head.indexOf("\r\n\r\n", at);
            BenchRun.require(headEnd > 0, "the headers come in one piece");
            status = Integer.parseInt(head, 9, 12, 10);
            length = Integer.parseInt(head, at, head.indexOf('\r', at), 10);
            right = length == expected.length;
            return headEnd + 4;
        }
    }
}
