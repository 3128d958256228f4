package dev.twinbook.gateway.lanes;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * Numbered messages over a {@link Wire}. All that wait leave in one frame, and no frame waits for the answer to an
 * earlier one, so a long round trip does not limit how many pass.
 */
final class Conversation {
    private record Letter(long number, Supplier<byte[]> message) {}

    private static final int FULL_FRAME_BYTES = 256 << 10;
    private static final Duration HEARTBEAT = Wire.SILENCE.dividedBy(4);

    private final Wire wire;
    /** It is bounded by what the asking {@link Lane} lets be under way. */
    private final BlockingQueue<Letter> outgoing = new LinkedBlockingQueue<>();

    Conversation(Wire wire) {
        this.wire = wire;
    }

    /** The message is made on the sending thread. */
    void post(long number, Supplier<byte[]> message) {
        outgoing.add(new Letter(number, message));
    }

    /** Passes on what arrives, in order, until the connection fails. */
    void listen(BiConsumer<Long, ByteBuffer> listener) throws IOException {
        Thread sender = new Thread(this::keepSending, Thread.currentThread().getName() + "-out");
        sender.setDaemon(true);
        sender.start();
        try (wire) {
            while (true) {
                ByteBuffer frame = ByteBuffer.wrap(wire.receive());
                while (frame.hasRemaining()) {
                    listener.accept(frame.getLong(), Packer.part(frame));
                }
            }
        } finally {
            sender.interrupt();
        }
    }

    private void keepSending() {
        try (wire) {
            while (true) {
                Packer frame = new Packer();
                Letter letter = outgoing.poll(HEARTBEAT.toMillis(), TimeUnit.MILLISECONDS);
                while (letter != null) {
                    frame.number(letter.number()).part(letter.message().get());
                    letter = frame.size() < FULL_FRAME_BYTES ? outgoing.poll() : null;
                }
                wire.send(frame.bytes());
            }
        } catch (IOException | InterruptedException e) {
            LoggerFactory.getLogger(Conversation.class).debug("a lane has stopped sending", e);
        }
    }
}
