package dev.twinbook.gateway.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.ledger.writer.RetryReplies;
import dev.twinbook.schemas.Sha256;
import io.vertx.core.Context;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.net.NetSocket;
import io.vertx.core.parsetools.RecordParser;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One connection between two nodes, which carries numbered messages in order. Messages that wait leave in one frame,
 * and no frame waits for an answer. HTTP/2 would not do, since a small request can overtake a large one there.
 *
 * <p>Only {@link #post} may be called off the connection's event loop.
 */
final class RpcSession {
    private record Message(long number, Supplier<byte[]> bytes) {}

    /** Each end sends heartbeats well within this, so silence means that the other node is gone. */
    static final Duration TIMEOUT = Duration.ofSeconds(2);

    /** Vert.x then drops a socket that could not be closed, because its last writes are stuck. */
    static final int IDLE_SECONDS = 10;

    private static final int HEARTBEATS_PER_TIMEOUT = 8;
    private static final byte[] GREETING = "twinbook lane 2\n".getBytes(UTF_8);
    private static final int CHALLENGE_BYTES = 16;
    private static final int FULL_FRAME_BYTES = 256 << 10;
    private static final int MAX_FRAME_BYTES = 256 << 20;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Succeeds once the other node has shown that it has the secret. */
    final Promise<Void> authenticated = Promise.promise();

    /** Gives the reason why the connection has ended. */
    final Promise<String> ended = Promise.promise();

    private final Context loop = Vertx.currentContext();
    private final NetSocket socket;
    private final RecordParser parser = RecordParser.newFixed(1);
    /** It is bounded by what the {@link RpcClient} lets be under way. */
    private final Queue<Message> outgoing = new ConcurrentLinkedQueue<>();

    private BiConsumer<Long, ByteBuffer> listener = (number, message) -> {};
    private int silentHeartbeats;

    RpcSession(NetSocket socket) {
        this.socket = socket;
    }

    /** Each client and server has a thread of its own, so that a slow node holds up no other. */
    static Vertx newEventLoop() {
        return Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(1)
                .setUseDaemonThread(true)
                .setPreferNativeTransport(true)
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
    }

    /** Each end answers the other's random challenge with the secret, so the secret never travels. */
    void start(String secret, boolean isClient, BiConsumer<Long, ByteBuffer> listener) {
        this.listener = listener;
        long timer = loop.owner().setPeriodic(TIMEOUT.toMillis() / HEARTBEATS_PER_TIMEOUT, tick -> heartbeat());
        ended.future().onSuccess(why -> {
            loop.owner().cancelTimer(timer);
            socket.close();
        });
        socket.exceptionHandler(failure -> ended.tryComplete(RetryReplies.explain(failure)));
        socket.closeHandler(closed -> ended.tryComplete("it closed the connection"
                + (isAuthenticated()
                        ? ""
                        : " at once; check its access.lane, and that both nodes have tls or neither")));
        socket.handler(bytes -> {
            silentHeartbeats = isAuthenticated() ? 0 : silentHeartbeats;
            parser.handle(bytes);
        });

        byte[] mine = new byte[CHALLENGE_BYTES];
        RANDOM.nextBytes(mine);
        socket.write(Buffer.buffer(GREETING).appendBytes(mine));
        expect(GREETING.length + CHALLENGE_BYTES, hello -> {
            require(
                    Arrays.equals(hello.getBytes(0, GREETING.length), GREETING),
                    "no node of this version answers there; finish the upgrade");
            byte[] theirs = hello.getBytes(GREETING.length, hello.length());
            socket.write(Buffer.buffer(proof(secret, isClient, mine, theirs)));
            byte[] expected = proof(secret, !isClient, theirs, mine);
            expect(expected.length, proof -> {
                require(
                        MessageDigest.isEqual(proof.getBytes(), expected),
                        "its node_secret is not the same as this node's");
                authenticated.complete();
                expectFrame();
            });
        });
    }

    /** The proof holds the role, so that a node's own proof cannot be shown back to it. */
    private static byte[] proof(String secret, boolean byClient, byte[] ownChallenge, byte[] otherChallenge) {
        byte[] role = {(byte) (byClient ? 1 : 0)};
        return Sha256.hmac(secret.getBytes(UTF_8), role, ownChallenge, otherChallenge);
    }

    /** The message is encoded later, on the event loop. */
    void post(long number, Supplier<byte[]> message) {
        outgoing.add(new Message(number, message));
        loop.runOnContext(nothing -> orEnd(this::sendWaiting));
    }

    private void sendWaiting() {
        while (!outgoing.isEmpty()) {
            Packer frame = new Packer();
            while (frame.size() < FULL_FRAME_BYTES && !outgoing.isEmpty()) {
                Message message = outgoing.remove();
                frame.number(message.number()).part(message.bytes().get());
            }
            send(frame.bytes());
        }
    }

    private void send(byte[] frame) {
        socket.write(Buffer.buffer(Integer.BYTES + frame.length)
                .appendInt(frame.length)
                .appendBytes(frame));
    }

    private void heartbeat() {
        if (++silentHeartbeats > HEARTBEATS_PER_TIMEOUT) {
            ended.tryComplete("it has been silent for " + TIMEOUT.toSeconds() + " s");
        } else if (isAuthenticated()) {
            send(new byte[0]);
        }
    }

    private void expectFrame() {
        expect(Integer.BYTES, header -> {
            int length = header.getInt(0);
            require(length >= 0 && length <= MAX_FRAME_BYTES, "it sent a frame of an impossible length");
            if (length > 0) {
                expect(length, frame -> {
                    for (ByteBuffer in = ByteBuffer.wrap(frame.getBytes()); in.hasRemaining(); ) {
                        listener.accept(in.getLong(), Packer.part(in));
                    }
                    expectFrame();
                });
            }
        });
    }

    private void expect(int length, Consumer<Buffer> next) {
        parser.fixedSizeMode(length);
        parser.handler(bytes -> orEnd(() -> next.accept(bytes)));
    }

    /** Nothing is sent or received after the end, and any failure is the end. */
    private void orEnd(Runnable step) {
        try {
            if (!ended.future().isComplete()) {
                step.run();
            }
        } catch (RuntimeException e) {
            ended.tryComplete(RetryReplies.explain(e));
        }
    }

    private boolean isAuthenticated() {
        return authenticated.future().isComplete();
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }
}
