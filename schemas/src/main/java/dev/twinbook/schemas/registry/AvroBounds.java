package dev.twinbook.schemas.registry;

import dev.twinbook.schemas.StrictUtf8;
import dev.twinbook.schemas.json.CommandJson;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;

/**
 * Walks an Avro value without building it, so that Avro never allocates for a length that the bytes cannot hold. Avro's
 * own limits are one setting for the whole JVM, and stop neither deep recursion nor many items of no bytes.
 */
final class AvroBounds {
    private static final int STEPS_PER_BYTE = 8;
    private static final int SPARE_STEPS = 1_000;
    /** Above those of the largest batch. Each takes tens of bytes once it is built, and may take one here. */
    private static final int MAX_VALUES = 250_000;

    private final byte[] value;
    private final BinaryDecoder in;
    private long stepsLeft;

    private AvroBounds(byte[] value, BinaryDecoder in) throws IOException {
        this.value = value;
        this.in = in;
        this.stepsLeft = Math.min(MAX_VALUES, SPARE_STEPS + STEPS_PER_BYTE * bytesLeft());
    }

    /** Requires the decoder's bytes, which are the end of {@code value}, to be exactly one value. */
    static void check(Schema schema, byte[] value, BinaryDecoder in) throws IOException {
        new AvroBounds(value, in).walk(schema, 0);
        require(in.isEnd(), "bytes are left after the command");
    }

    private void walk(Schema schema, int depth) throws IOException {
        require(depth <= CommandJson.MAX_NESTING, "it is nested too deeply");
        require(--stepsLeft >= 0, "it has too many items");
        switch (schema.getType()) {
            case RECORD -> {
                for (Schema.Field field : schema.getFields()) {
                    walk(field.schema(), depth + 1);
                }
            }
            case UNION -> {
                int branch = in.readIndex();
                require(branch >= 0 && branch < schema.getTypes().size(), "a union has no such branch");
                walk(schema.getTypes().get(branch), depth);
            }
            case ARRAY -> blocks(false, schema.getElementType(), depth + 1);
            case MAP -> blocks(true, schema.getValueType(), depth + 1);
            case STRING -> text();
            case BYTES -> skip(in.readLong());
            case FIXED -> skip(schema.getFixedSize());
            case INT, ENUM -> in.readInt();
            case LONG -> in.readLong();
            case FLOAT -> skip(Float.BYTES);
            case DOUBLE -> skip(Double.BYTES);
            case BOOLEAN -> skip(1);
            case NULL -> {}
        }
    }

    /** A negative count is followed by its block's size, which a reader that skips the block trusts. */
    private void blocks(boolean keyed, Schema item, int depth) throws IOException {
        for (long count = in.readLong(); count != 0; count = in.readLong()) {
            long size = count < 0 ? in.readLong() : 0;
            long before = bytesLeft();
            for (long left = count; left != 0; left -= Long.signum(count)) {
                if (keyed) {
                    text();
                }
                walk(item, depth);
            }
            require(count > 0 || before - bytesLeft() == size, "a block is not of its stated size");
        }
    }

    private void text() throws IOException {
        long length = in.readLong();
        int start = value.length - (int) bytesLeft();
        skip(length);
        require(StrictUtf8.firstFault(value, start, start + (int) length) < 0, "a string is not UTF-8");
    }

    private void skip(long length) throws IOException {
        require(length >= 0 && length <= bytesLeft(), "a length runs past the end");
        in.skipFixed((int) length);
    }

    private long bytesLeft() throws IOException {
        return in.inputStream().available();
    }

    private static void require(boolean holds, String otherwise) throws IOException {
        if (!holds) {
            throw new IOException(otherwise);
        }
    }
}
