package dev.twinbook.schemas.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;

/**
 * A codec for a record that has no schema file, because it is only ever passed between running nodes.
 *
 * @param fingerprint covers the types of the record's fields, in order, and none of their names
 */
public record Shape<T>(Class<T> type, RecordCodec<T> codec, long fingerprint) {
    public static <T> Shape<T> of(Class<T> type) {
        Schema schema = schemaOf(type);
        return new Shape<>(
                type,
                new RecordCodec<>(type, schema),
                SchemaNormalization.fingerprint64(layoutOf(schema).getBytes(UTF_8)));
    }

    public byte[] encode(Object value) {
        return codec.encode(type.cast(value));
    }

    private static String layoutOf(Schema schema) {
        return switch (schema.getType()) {
            case RECORD ->
                schema.getFields().stream()
                        .map(field -> layoutOf(field.schema()))
                        .collect(joining(",", "(", ")"));
            case UNION -> layoutOf(Schemas.withoutNull(schema)) + "?";
            case ARRAY -> "[" + layoutOf(schema.getElementType()) + "]";
            default -> schema.getType().getName();
        };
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
        if (plain == LocalDate.class || plain == int.class || plain == Integer.class) {
            return Schema.create(Schema.Type.INT);
        }
        if (plain == boolean.class || plain == Boolean.class) {
            return Schema.create(Schema.Type.BOOLEAN);
        }
        if (!plain.isRecord()) {
            throw new IllegalArgumentException(plain + " has no Avro form");
        }
        List<Schema.Field> fields =
                Stream.of(plain.getRecordComponents()).map(Shape::fieldOf).toList();
        return Schema.createRecord(plain.getSimpleName(), null, null, false, fields);
    }

    private static Schema.Field fieldOf(RecordComponent component) {
        Schema value = schemaOf(component.getGenericType());
        return new Schema.Field(
                component.getName().toLowerCase(Locale.ROOT),
                component.getType().isPrimitive() ? value : Schema.createUnion(Schema.create(Schema.Type.NULL), value));
    }
}
