package dev.twinbook.gateway.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.schemas.avro.RecordCodec;
import io.vertx.core.buffer.Buffer;
import java.nio.ByteBuffer;

/** Builds a message from numbers and length-prefixed parts. The static methods read the parts back. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here wraps an array, and is read from its own offset.
final class Packer {
    final Buffer buffer = Buffer.buffer(256);

    Packer number(long number) {
        buffer.appendLong(number);
        return this;
    }

    Packer part(byte[] bytes) {
        buffer.appendInt(bytes.length).appendBytes(bytes);
        return this;
    }

    Packer text(String text) {
        return part(text.getBytes(UTF_8));
    }

    byte[] bytes() {
        return buffer.getBytes();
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
}
