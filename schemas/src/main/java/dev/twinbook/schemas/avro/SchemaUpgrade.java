package dev.twinbook.schemas.avro;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;

/** Rewrites a record that was stored with another schema in the current one, by Avro's rules of resolution. */
public final class SchemaUpgrade implements UnaryOperator<byte[]> {
    private final GenericDatumReader<Object> reader;
    private final GenericDatumWriter<Object> writer;
    private final EncoderBuffer scratch = new EncoderBuffer();

    public SchemaUpgrade(Schema stored, Schema current) {
        reader = new GenericDatumReader<>(stored, current);
        writer = new GenericDatumWriter<>(current);
    }

    @Override
    public synchronized byte[] apply(byte[] stored) {
        try {
            Object value = reader.read(null, DecoderFactory.get().binaryDecoder(stored, scratch.input.avro));
            scratch.begin();
            writer.write(value, scratch.encoder);
            return scratch.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
