package dev.twinbook.schemas.avro;

import java.io.IOException;
import org.apache.avro.io.BinaryEncoder;
import org.jspecify.annotations.Nullable;

/** How values of one Java type are written as one Avro type. */
interface Binding {
    void write(Object value, BinaryEncoder out) throws IOException;

    @Nullable
    Object read(AvroInput in) throws IOException;
}
