package dev.twinbook.schemas.registry;

import java.nio.ByteBuffer;

/** Confluent's wire format: a zero byte, the schema's id in four bytes, then the Avro value. */
public final class WireFormat {
    public static final int HEADER_BYTES = 5;

    private WireFormat() {}

    public static byte[] frame(int schemaId, byte[] avro) {
        return ByteBuffer.allocate(HEADER_BYTES + avro.length)
                .put((byte) 0)
                .putInt(schemaId)
                .put(avro)
                .array();
    }

    public static boolean isFramed(byte[] value) {
        return value.length >= HEADER_BYTES && value[0] == 0;
    }

    public static int schemaId(byte[] framed) {
        return ByteBuffer.wrap(framed).getInt(1);
    }
}
