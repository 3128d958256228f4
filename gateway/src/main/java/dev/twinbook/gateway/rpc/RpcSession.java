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
import io.vertx.core.http.WebSocketBase;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A WebSocket between two nodes, which carries numbered messages in order. Messages that are waiting go out together,
 * as one packet. HTTP/2 would not do, since a small request can overtake a large one there.
 *
 * <p>Only {@link #post} may be called off the connection's event loop.
 */
final class RpcSession {
    private record Message(long number, Supplier<byte[]> bytes) {}

    /** Each end sends heartbeats well within this, so silence means that the other node is gone. */
    static final Duration TIMEOUT = Duration.ofSeconds(2);

    /** After this, Vert.x drops a socket that cannot close because its last writes are stuck. */
    static final int IDLE_SECONDS = 10;

    /** The number changes with the protocol, so that nodes of different versions refuse each other. */
    static final String PATH = "/twinbook/lane/2";

    static final int MAX_PACKET_BYTES = 256 << 20;

    private static final int FULL_PACKET_BYTES = 256 << 10;
    private static final int HEARTBEATS_PER_TIMEOUT = 8;
    private static final int CHALLENGE_BYTES = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Succeeds once the other node has shown that it has the secret. */
    final Promise<Void> authenticated = Promise.promise();

    /** Gives the reason why the connection has ended. */
    final Promise<String> ended = Promise.promise();

    private final Context loop = Vertx.currentContext();
    private final WebSocketBase socket;
    /** It is bounded by what the {@link RpcClient} lets be under way. */
    private final Queue<Message> outgoing = new ConcurrentLinkedQueue<>();

    private int silentHeartbeats;

    RpcSession(WebSocketBase socket) {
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
        long timer = loop.owner().setPeriodic(TIMEOUT.toMillis() / HEARTBEATS_PER_TIMEOUT, tick -> heartbeat());
        ended.future().onSuccess(why -> {
            loop.owner().cancelTimer(timer);
            socket.close();
        });
        socket.exceptionHandler(failure -> ended.tryComplete(RetryReplies.explain(failure)));
        socket.closeHandler(closed -> ended.tryComplete("it closed the connection"));

        byte[] mine = new byte[CHALLENGE_BYTES];
        RANDOM.nextBytes(mine);
        socket.writeBinaryMessage(Buffer.buffer(mine));
        onFrame(theirs -> {
            socket.writeBinaryMessage(Buffer.buffer(proof(secret, isClient, mine, theirs)));
            onFrame(proof -> {
                if (theirs.length == CHALLENGE_BYTES
                        && MessageDigest.isEqual(proof, proof(secret, !isClient, theirs, mine))) {
                    receive(listener);
                    authenticated.complete();
                } else {
                    ended.tryComplete("its node_secret is not the same as this node's");
                }
            });
        });
    }

    /** Until the other node has shown the secret, only single frames of up to 64 KiB are read. */
    private void onFrame(Consumer<byte[]> next) {
        socket.frameHandler(frame -> {
            if (frame.isBinary()) {
                orEnd(() -> next.accept(frame.binaryData().getBytes()));
            }
        });
    }

    private void receive(BiConsumer<Long, ByteBuffer> listener) {
        socket.frameHandler(frame -> silentHeartbeats = 0);
        socket.binaryMessageHandler(packet -> orEnd(() -> {
            for (ByteBuffer in = ByteBuffer.wrap(packet.getBytes()); in.hasRemaining(); ) {
                listener.accept(in.getLong(), Packer.part(in));
            }
        }));
    }

    /** The proof includes the role, so that a stranger cannot send a node's own proof back to it. */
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
            Packer packet = new Packer();
            while (packet.buffer.length() < FULL_PACKET_BYTES && !outgoing.isEmpty()) {
                Message message = outgoing.remove();
                packet.number(message.number()).part(message.bytes().get());
            }
            socket.writeBinaryMessage(packet.buffer);
        }
    }

    private void heartbeat() {
        if (++silentHeartbeats > HEARTBEATS_PER_TIMEOUT) {
            ended.tryComplete("it has been silent for " + TIMEOUT.toSeconds() + " s");
        } else if (authenticated.future().isComplete()) {
            socket.writeBinaryMessage(Buffer.buffer());
        }
    }

    /** Runs a step unless the connection has ended. A step that fails ends the connection. */
    private void orEnd(Runnable step) {
        try {
            if (!ended.future().isComplete()) {
                step.run();
            }
        } catch (RuntimeException e) {
            ended.tryComplete(RetryReplies.explain(e));
        }
    }
}
