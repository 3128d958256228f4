package dev.twinbook.schemas.registry;

import dev.twinbook.schemas.avro.Schemas;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields that Avro's schema resolution would drop without a word. A refund whose amount is in an unknown
 * field would otherwise refund everything.
 */
final class UnknownFields {
    private UnknownFields() {}

    /** Whether the writer's schema has a field, at any depth, that the reader's lacks. They must be compatible. */
    static boolean existIn(Schema writer, Schema reader) {
        return existIn(writer, reader, new HashSet<>());
    }

    /** @param seen the records already looked at, since a command holds commands */
    private static boolean existIn(Schema writer, Schema reader, Set<String> seen) {
        Schema known = Schemas.withoutNull(reader);
        return switch (writer.getType()) {
            case UNION -> writer.getTypes().stream().anyMatch(branch -> existIn(branch, reader, seen));
            case ARRAY -> existIn(writer.getElementType(), known.getElementType(), seen);
            case RECORD ->
                seen.add(writer.getFullName() + " as " + known.getFullName())
                        && writer.getFields().stream().anyMatch(field -> {
                            Schema.Field own = known.getField(field.name());
                            return own == null || existIn(field.schema(), own.schema(), seen);
                        });
            default -> false;
        };
    }

    /**
     * The path of the first unknown field that is not null, such as {@code legs[1].fee}.
     *
     * @param value read with the writer's own schema
     */
    static Optional<String> firstIn(@Nullable Object value, Schema reader, String path) {
        Schema known = Schemas.withoutNull(reader);
        Optional<String> found = Optional.empty();
        if (value instanceof GenericRecord record) {
            for (Schema.Field field : record.getSchema().getFields()) {
                Object given = record.get(field.pos());
                if (given != null && found.isEmpty()) {
                    String place = path.isEmpty() ? field.name() : path + "." + field.name();
                    Schema.Field own = known.getField(field.name());
                    found = own == null ? Optional.of(place) : firstIn(given, own.schema(), place);
                }
            }
        } else if (value instanceof List<?> items) {
            for (int i = 0; i < items.size() && found.isEmpty(); i++) {
                found = firstIn(items.get(i), known.getElementType(), path + "[" + i + "]");
            }
        }
        return found;
    }
}
