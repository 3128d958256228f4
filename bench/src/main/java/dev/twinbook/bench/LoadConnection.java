package dev.twinbook.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;

/** One kept connection of a load. */
final class LoadConnection implements AutoCloseable {
    private static final String LENGTH = "content-length: ";

    long sentNanos;
    /** Of the last answer's commands. */
    int accepted;

    private final boolean mayBeShed;

    private final SocketChannel channel;
    private final SelectionKey key;
    private final String head;
    private final StringBuilder body = new StringBuilder();
    private ByteBuffer out = ByteBuffer.allocate(0);
    private ByteBuffer in = ByteBuffer.allocate(1024);
    private int commands;
    private int answerBytes;

    LoadConnection(InetSocketAddress node, String token, Selector selector, boolean mayBeShed) throws IOException {
        this.mayBeShed = mayBeShed;
        channel = SocketChannel.open(node).setOption(StandardSocketOptions.TCP_NODELAY, true);
        key = channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
        head = "POST /v1/commands HTTP/1.1\r\nHost: " + node.getHostString() + "\r\nAuthorization: Bearer " + token
                + "\r\nContent-Type: application/json\r\nContent-Length: ";
    }

    void send(Workload workload, int count, boolean array, long dueNanos) throws IOException {
        body.setLength(0);
        for (int i = 0; i < count; i++) {
            workload.next(body.append(!array ? "" : i == 0 ? "[" : ","));
        }
        body.append(array ? "]" : "");
        commands = count;
        sentNanos = dueNanos;
        out = ByteBuffer.wrap((head + body.length() + "\r\n\r\n" + body).getBytes(ISO_8859_1));
        write();
    }

    private void write() throws IOException {
        channel.write(out);
        key.interestOps(out.hasRemaining() ? SelectionKey.OP_WRITE : SelectionKey.OP_READ);
    }

    /** Writes or reads what it can, and says whether the whole answer has come. */
    boolean advance() throws IOException {
        if (out.hasRemaining()) {
            write();
            return false;
        }
        BenchRun.require(channel.read(in) >= 0, "the node keeps the connection");
        if (answerBytes == 0) {
            String start = new String(in.array(), 0, Math.min(in.position(), 1024), ISO_8859_1);
            int headEnd = start.indexOf("\r\n\r\n");
            if (headEnd < 0) {
                return false;
            }
            int length = start.indexOf(LENGTH) + LENGTH.length();
            answerBytes = headEnd + 4 + Integer.parseInt(start, length, start.indexOf('\r', length), 10);
            if (answerBytes > in.capacity()) {
                in = ByteBuffer.allocate(2 * answerBytes).put(in.flip());
            }
        }
        if (in.position() < answerBytes) {
            return false;
        }
        check(new String(in.array(), 0, answerBytes, ISO_8859_1));
        in.clear();
        answerBytes = 0;
        return true;
    }

    private void check(String answer) {
        int good = count(answer, "\"accepted\"");
        boolean shed = mayBeShed
                && good < commands
                && (answer.startsWith("HTTP/1.1 429") || good + count(answer, "\"reason\":\"overloaded\"") == commands);
        accepted = shed ? good : commands;
        if (shed) {
            return;
        }
        if ((good < commands && good + count(answer, "\"pending\"") != commands) || answer.contains("\"duplicate\"")) {
            int fault = Math.max(0, answer.indexOf("\"reason\""));
            throw new IllegalStateException(
                    "a command was not accepted: " + answer.substring(fault, Math.min(answer.length(), fault + 400)));
        }
    }

    private static int count(String text, String part) {
        int count = 0;
        for (int at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length())) {
            count++;
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
