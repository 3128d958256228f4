package dev.twinbook.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Jackson reads overlong forms and Avro puts U+FFFD for bad bytes, so either would make one id or name of two. */
public final class StrictUtf8 {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;
    private static final int CHARS_AT_ONCE = 4_096;

    private StrictUtf8() {}

    /** @return the index of the first byte that is not UTF-8, or -1 */
    public static int firstFault(byte[] bytes, int from, int to) {
        int at = from;
        while (at <= to - Long.BYTES && ((long) LONGS.get(bytes, at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        while (at < to && bytes[at] >= 0) {
            at++;
        }
        return at == to ? -1 : firstFault(ByteBuffer.wrap(bytes, at, to - at));
    }

    private static int firstFault(ByteBuffer rest) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        CharBuffer chars = CharBuffer.allocate(Math.min(rest.remaining(), CHARS_AT_ONCE));
        CoderResult result;
        do {
            result = decoder.decode(rest, chars.clear(), true);
        } while (result.isOverflow());
        return result.isError() ? rest.position() : -1;
    }
}
