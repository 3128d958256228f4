package dev.twinbook.gateway.kafka;

import java.nio.ByteBuffer;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the values of one poll only up to a size. A small fetch may unpack to very much, and its commands take many times
 * their bytes. The consumer's thread uses it.
 */
final class PollBudget implements Deserializer<byte[]> {
    static final int BYTES = 8 << 20;

    private static final byte[] LEFT_OUT = {};

    private long bytes;

    void renew() {
        bytes = 0;
    }

    /** Whether the record must be read again, in a later poll. */
    static boolean leftOut(byte @Nullable [] value) {
        return value == LEFT_OUT;
    }

    @Override
    public byte[] deserialize(String topic, Headers headers, ByteBuffer value) {
        if (bytes >= BYTES) {
            return LEFT_OUT;
        }
        bytes += value.remaining();
        return Utils.toArray(value);
    }

    @Override
    public byte[] deserialize(String topic, byte[] value) {
        throw new UnsupportedOperationException("the consumer gives buffers");
    }
}
