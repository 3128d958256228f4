package dev.twinbook.schemas.avro;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.avro.Schema;

/**
 * Turns an immutable Java record into Avro bytes and back. It is for bytes that this product wrote with this very
 * schema, and is safe to share between threads.
 */
public final class RecordCodec<T> {
    private static final ThreadLocal<EncoderBuffer> SCRATCH = ThreadLocal.withInitial(EncoderBuffer::new);

    private final Class<T> type;
    private final Binding binding;

    /** Fails unless the record's components are the schema's fields, in the same order. */
    public RecordCodec(Class<T> type, Schema schema) {
        this.type = type;
        this.binding = Bindings.of(type, schema);
    }

    public byte[] encode(T value) {
        EncoderBuffer scratch = SCRATCH.get();
        try {
            scratch.begin();
            binding.write(value, scratch.encoder);
            return scratch.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public T decode(byte[] bytes) {
        return decode(bytes, 0, bytes.length);
    }

    public T decode(byte[] bytes, int offset, int length) {
        AvroInput in = SCRATCH.get().input;
        in.begin(bytes, offset, length);
        try {
            T value = type.cast(Objects.requireNonNull(binding.read(in)));
            if (!in.avro.isEnd()) {
                throw new IOException("bytes are left after the " + type.getSimpleName());
            }
            return value;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
