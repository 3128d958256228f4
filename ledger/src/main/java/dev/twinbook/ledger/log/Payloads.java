package dev.twinbook.ledger.log;

import dev.twinbook.schemas.avro.Schemas;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;

/**
 * A batch's payload in format 1: the fingerprint of the events' schema (8 bytes), the unpacked size (4 bytes), then one
 * LZ4 block. Unpacked, it is each event's size (4 bytes) and Avro bytes. Numbers are big-endian.
 */
final class Payloads {
    private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;
    private static final LZ4Compressor COMPRESSOR = LZ4Factory.fastestInstance().fastCompressor();
    private static final LZ4SafeDecompressor DECOMPRESSOR =
            LZ4Factory.fastestInstance().safeDecompressor();

    private Payloads() {}

    static byte[] pack(List<byte[]> events) {
        int size = 0;
        for (byte[] event : events) {
            size += Integer.BYTES + event.length;
        }
        ByteBuffer plain = ByteBuffer.allocate(size);
        for (byte[] event : events) {
            plain.putInt(event.length).put(event);
        }
        ByteBuffer packed = ByteBuffer.allocate(HEADER_BYTES + COMPRESSOR.maxCompressedLength(size));
        packed.putLong(Schemas.EVENT_FINGERPRINT).putInt(size);
        int length = COMPRESSOR.compress(plain.array(), 0, size, packed.array(), HEADER_BYTES);
        return Arrays.copyOf(packed.array(), HEADER_BYTES + length);
    }

    static long fingerprint(byte[] payload) {
        return ByteBuffer.wrap(payload).getLong();
    }

    static List<byte[]> unpack(byte[] payload) {
        ByteBuffer plain = ByteBuffer.allocate(ByteBuffer.wrap(payload).getInt(Long.BYTES));
        DECOMPRESSOR.decompress(payload, HEADER_BYTES, payload.length - HEADER_BYTES, plain.array(), 0);
        List<byte[]> events = new ArrayList<>();
        while (plain.hasRemaining()) {
            byte[] event = new byte[plain.getInt()];
            plain.get(event);
            events.add(event);
        }
        return events;
    }
}
