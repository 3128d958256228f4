package dev.twinbook.schemas.avro;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;

/**
 * A codec for a public record that has no schema file, because it is only ever passed between running nodes.
 *
 * @param fingerprint differs between two versions of the product if the record's fields do
 */
public record Shape<T>(Class<T> type, RecordCodec<T> codec, long fingerprint) {
    public static <T> Shape<T> of(Class<T> type) {
        Schema schema = schemaOf(type);
        return new Shape<>(type, new RecordCodec<>(type, schema), SchemaNormalization.parsingFingerprint64(schema));
    }

    public byte[] encode(Object value) {
        return codec.encode(type.cast(value));
    }

    private static Schema schemaOf(Type type) {
        if (type instanceof ParameterizedType generic) {
            return generic.getRawType() == Map.class
                    ? Schema.createMap(schemaOf(String.class))
                    : Schema.createArray(schemaOf(generic.getActualTypeArguments()[0]));
        }
        Class<?> plain = (Class<?>) type;
        if (plain == String.class || plain == Duration.class || plain.isEnum()) {
            return Schema.create(Schema.Type.STRING);
        }
        if (plain == long.class || plain == Long.class || plain == Instant.class) {
            return Schema.create(Schema.Type.LONG);
        }
        if (plain == boolean.class || plain == Boolean.class) {
            return Schema.create(Schema.Type.BOOLEAN);
        }
        if (!plain.isRecord()) {
            throw new IllegalArgumentException(plain + " has no Avro form");
        }
        List<Schema.Field> fields =
                Stream.of(plain.getRecordComponents()).map(Shape::fieldOf).toList();
        return Schema.createRecord(plain.getName().replaceAll("[.$]", "_"), null, null, false, fields);
    }

    private static Schema.Field fieldOf(RecordComponent component) {
        Schema value = schemaOf(component.getGenericType());
        return new Schema.Field(
                component.getName().toLowerCase(Locale.ROOT),
                component.getType().isPrimitive() ? value : Schema.createUnion(Schema.create(Schema.Type.NULL), value));
    }
}
