package dev.twinbook.schemas.registry;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;

class AvroBoundsTest {
    private static final Schema NUMBER = Schema.create(Schema.Type.INT);

    @Test
    void aQuarterOfAMillionValuesAreTakenAndNoMore() throws IOException {
        Schema numbers = Schema.createArray(NUMBER);

        // The array is a value too.
        check(numbers, Collections.nCopies(249_999, 1));
        assertThatThrownBy(() -> check(numbers, Collections.nCopies(250_000, 1)))
                .hasMessageContaining("too many");
    }

    @Test
    void thirtyTwoLevelsAreTakenAndNoMore() throws IOException {
        checkNested(32);
        assertThatThrownBy(() -> checkNested(33)).hasMessageContaining("nested too deeply");
    }

    private static void checkNested(int levels) throws IOException {
        Schema schema = NUMBER;
        Object value = 1;
        for (int i = 0; i < levels; i++) {
            schema = Schema.createArray(schema);
            value = List.of(value);
        }
        check(schema, value);
    }

    private static void check(Schema schema, Object value) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new GenericDatumWriter<>(schema).write(value, EncoderFactory.get().directBinaryEncoder(out, null));
        byte[] bytes = out.toByteArray();
        AvroBounds.check(schema, bytes, DecoderFactory.get().binaryDecoder(bytes, null));
    }
}
