package dev.twinbook.schemas.avro;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;

/** One thread's Avro buffers, kept because making them costs more than coding an event. */
final class EncoderBuffer {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    final BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(bytes, null);
    final AvroInput input = new AvroInput();

    /** Drops whatever a failed write left behind. */
    void begin() throws IOException {
        encoder.flush();
        bytes.reset();
    }

    byte[] finish() throws IOException {
        encoder.flush();
        return bytes.toByteArray();
    }
}
