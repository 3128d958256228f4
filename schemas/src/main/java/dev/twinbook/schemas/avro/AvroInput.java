package dev.twinbook.schemas.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * One thread's Avro decoder. An event has some twenty texts, and most are short and recur: a Set, a currency, a status.
 * Those are remembered by their bytes, which spares making, hashing and collecting them.
 */
final class AvroInput {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** Two longs hold such a text and its length. */
    private static final int MAX_REMEMBERED = 15;

    private static final int SLOT_BITS = 9;
    private static final long SCATTER = 0x9E3779B97F4A7C15L;

    final BinaryDecoder avro = DecoderFactory.get().binaryDecoder(new byte[0], null);

    private final byte[] buffer = new byte[256];
    private final long[] spellings = new long[2 << SLOT_BITS];
    private final @Nullable String[] texts = new String[1 << SLOT_BITS];
    private int size;

    void begin(byte[] bytes, int offset, int length) {
        DecoderFactory.get().binaryDecoder(bytes, offset, length, avro);
        size = length;
    }

    String readText() throws IOException {
        int length = avro.readInt();
        if (length < 0 || length > size) {
            throw new IOException("a text of " + length + " bytes cannot be within " + size);
        }
        byte[] bytes = length <= buffer.length ? buffer : new byte[length];
        avro.readFixed(bytes, 0, length);
        return length <= MAX_REMEMBERED ? remembered(length) : new String(bytes, 0, length, UTF_8);
    }

    private String remembered(int length) {
        long low = bytesAt(0, length);
        long high = bytesAt(Long.BYTES, length - Long.BYTES) | ((long) length << 56);
        int slot = (int) (((low * SCATTER + high) * SCATTER) >>> (Long.SIZE - SLOT_BITS));
        String text = texts[slot];
        if (text == null || spellings[2 * slot] != low || spellings[2 * slot + 1] != high) {
            text = new String(buffer, 0, length, UTF_8);
            texts[slot] = text;
            spellings[2 * slot] = low;
            spellings[2 * slot + 1] = high;
        }
        return text;
    }

    private long bytesAt(int offset, int count) {
        long all = (long) LONGS.get(buffer, offset);
        return count >= Long.BYTES ? all : all & ((1L << (Byte.SIZE * Math.max(0, count))) - 1);
    }
}
