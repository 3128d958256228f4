package dev.twinbook.schemas.registry;

import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.avro.Schemas;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/** Avro's rules of schema resolution, put in words. */
public final class Compatibility {
    private Compatibility() {}

    /** Why the reader cannot read what the writer writes, naming the field; empty if it can. */
    public static Optional<String> fault(Schema reader, Schema writer) {
        return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
                .getResult()
                .getIncompatibilities()
                .stream()
                .findFirst()
                .map(found -> place(reader, found.getLocation()) + ": "
                        + EnumNames.of(found.getType()).replace('_', ' ') + " (" + detail(found) + ")");
    }

    /** Avro's own words for two names call the writer's the expected one. */
    private static String detail(SchemaCompatibility.Incompatibility found) {
        return found.getType() == SchemaCompatibility.SchemaIncompatibilityType.NAME_MISMATCH
                ? found.getWriterFragment().getFullName() + " is not "
                        + found.getReaderFragment().getFullName()
                : found.getMessage();
    }

    /** Also finds a misspelt field, such as {@code confirmWithin}, so that its schema is refused before it is used. */
    public static Optional<String> faultAsCommand(Schema writer) {
        return fault(Schemas.COMMAND, writer).or(() -> missingId(writer)).or(() -> misspelling(writer));
    }

    /** The id has a default only for the members of a batch. */
    private static Optional<String> missingId(Schema writer) {
        return writer.getType() == Schema.Type.RECORD && writer.getField("id") == null
                ? Optional.of("the field id: it is missing")
                : Optional.empty();
    }

    private static Optional<String> misspelling(Schema writer) {
        List<Schema.Field> given = writer.getType() == Schema.Type.RECORD ? writer.getFields() : List.of();
        for (Schema.Field theirs : given) {
            for (Schema.Field ours : Schemas.COMMAND.getFields()) {
                if (!theirs.name().equals(ours.name())
                        && theirs.name()
                                .replace("_", "")
                                .equalsIgnoreCase(ours.name().replace("_", ""))) {
                    return Optional.of("the field " + theirs.name() + ": it must be spelt " + ours.name());
                }
            }
        }
        return Optional.empty();
    }

    /** Avro points into the reader's schema by position, as in {@code /fields/9/type}. */
    private static String place(Schema reader, String location) {
        String[] steps = location.split("/", -1);
        return steps.length > 2 && steps[1].equals("fields")
                ? "the field "
                        + reader.getFields().get(Integer.parseInt(steps[2])).name()
                : "the top-level type";
    }
}
