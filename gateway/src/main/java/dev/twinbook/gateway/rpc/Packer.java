package dev.twinbook.gateway.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.schemas.avro.RecordCodec;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Joins numbers and runs of bytes, in a way that {@link #part(ByteBuffer)} takes apart again. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here wraps an array, and its offset is minded.
final class Packer {
    private ByteBuffer buffer = ByteBuffer.allocate(256);

    Packer number(long number) {
        room(Long.BYTES).putLong(number);
        return this;
    }

    Packer part(byte[] bytes) {
        room(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
        return this;
    }

    Packer text(String text) {
        return part(text.getBytes(UTF_8));
    }

    int size() {
        return buffer.position();
    }

    byte[] bytes() {
        return Arrays.copyOf(buffer.array(), size());
    }

    static ByteBuffer part(ByteBuffer in) {
        int length = in.getInt();
        ByteBuffer part = in.slice(in.position(), length);
        in.position(in.position() + length);
        return part;
    }

    static String text(ByteBuffer in) {
        return UTF_8.decode(part(in)).toString();
    }

    static <T> T record(ByteBuffer in, RecordCodec<T> codec) {
        ByteBuffer part = part(in);
        return codec.decode(part.array(), part.arrayOffset(), part.remaining());
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(Math.max(2 * buffer.capacity(), size() + bytes))
                    .put(buffer.flip());
        }
        return buffer;
    }
}
