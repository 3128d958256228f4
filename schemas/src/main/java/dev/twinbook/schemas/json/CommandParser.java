package dev.twinbook.schemas.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.command.CommandMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads one JSON command into the Avro record, whose schema is the only list of fields. After a fault it reads on to
 * the command's end, to find the id and to leave the parser at the next command.
 */
final class CommandParser {
    private static final int MAX_QUOTE = 64;

    /** A member takes the memory of this many fields before it has any. */
    private static final int FIELDS_PER_MEMBER = 4;

    private final JsonParser in;
    private final IntConsumer charge;
    private @Nullable String fault;
    private int fieldsKept;

    CommandParser(JsonParser in, IntConsumer charge) {
        this.charge = charge;
        this.in = in;
    }

    CommandMessage read() throws IOException {
        GenericRecord fields = record(Schemas.COMMAND, "");
        charge.accept(fieldsKept);
        return new CommandMessage(fields, fault);
    }

    private GenericRecord record(Schema schema, String path) throws IOException {
        GenericRecord record = new GenericData.Record(schema);
        if (in.currentToken() != JsonToken.START_OBJECT) {
            refuse(path.isEmpty() ? "command" : path.substring(0, path.length() - 1), "must be an object");
            return record;
        }
        long seen = 0;
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            in.nextToken();
            Schema.Field field = schema.getField(name);
            String place = path.isEmpty() ? name : path + name;
            if (field == null) {
                refuse(place, "is not a known field");
            } else if ((seen & (1L << field.pos())) != 0) {
                refuse(place, "is given twice");
            } else {
                seen |= 1L << field.pos();
                fieldsKept++;
                record.put(field.pos(), value(Schemas.withoutNull(field.schema()), place));
            }
        }
        return record;
    }

    private @Nullable Object value(Schema schema, String place) throws IOException {
        JsonToken token = in.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            return null;
        }
        return switch (schema.getType()) {
            case STRING -> token == JsonToken.VALUE_STRING ? in.getText() : refuse(place, "must be a string");
            case BOOLEAN -> token.isBoolean() ? in.getBooleanValue() : refuse(place, "must be true or false");
            case LONG -> wholeNumber(place);
            case ARRAY -> token == JsonToken.START_ARRAY ? list(schema, place) : refuse(place, "must be a list");
            case MAP -> token == JsonToken.START_OBJECT ? notes(place) : refuse(place, "must be an object");
            default -> throw new IllegalStateException("no JSON form for " + schema);
        };
    }

    private @Nullable Object wholeNumber(String place) throws IOException {
        JsonToken token = in.currentToken();
        String digits = token == JsonToken.VALUE_NUMBER_INT || token == JsonToken.VALUE_STRING ? in.getText() : "";
        if (!isDigits(digits)) {
            String unit = place.equals("if_version") ? "" : " of minor units";
            return refuse(place, "must be a whole number" + unit + ", in digits alone");
        }
        try {
            return Long.parseLong(digits);
        } catch (NumberFormatException e) {
            return refuse(place, "must be at most " + Long.MAX_VALUE);
        }
    }

    private static boolean isDigits(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty();
    }

    private @Nullable Object list(Schema schema, String place) throws IOException {
        if (!schema.getElementType().getName().equals(Schemas.COMMAND.getName())) {
            return items(schema, place);
        }
        return place.equals("commands") ? members() : refuse(place, "must not be given: a batch cannot hold a batch");
    }

    private List<GenericRecord> members() throws IOException {
        List<GenericRecord> members = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            if (members.size() > CommandLimits.BATCH_COMMANDS || fault != null) {
                in.skipChildren();
            } else {
                GenericRecord member = record(Schemas.COMMAND, "commands[" + members.size() + "].");
                // Avro has no null id, and a parked command is written as Avro.
                member.put("id", Objects.requireNonNullElse(member.get("id"), ""));
                members.add(member);
                fieldsKept += FIELDS_PER_MEMBER;
            }
        }
        return members;
    }

    private List<GenericRecord> items(Schema schema, String place) throws IOException {
        List<GenericRecord> items = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            // One too many is kept, so that the limit is reported in one place for JSON and Avro.
            if (items.size() > CommandLimits.LEGS || fault != null) {
                in.skipChildren();
            } else {
                items.add(item(schema.getElementType(), place + "[" + items.size() + "]."));
            }
        }
        return items;
    }

    /** An incomplete item is a fault at once, as a body of empty ones would take twenty times its size in memory. */
    private GenericRecord item(Schema schema, String path) throws IOException {
        GenericRecord item = record(schema, path);
        boolean empty = true;
        for (Schema.Field field : schema.getFields()) {
            if (item.get(field.pos()) != null) {
                empty = false;
            } else if (!field.hasDefaultValue()) {
                refuse(path + field.name(), "is required");
            }
        }
        if (empty) {
            refuse(path.substring(0, path.length() - 1), "must not be empty");
        }
        return item;
    }

    private Map<String, String> notes(String place) throws IOException {
        Map<String, String> notes = new LinkedHashMap<>();
        for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
            if (in.nextToken() != JsonToken.VALUE_STRING) {
                refuse(place + "." + key, "must be a string");
            } else if (notes.size() <= CommandLimits.METADATA_KEYS && notes.put(key, in.getText()) != null) {
                refuse(place + "." + key, "is given twice");
            }
        }
        fieldsKept += notes.size();
        return notes;
    }

    private @Nullable Object refuse(String place, String problem) throws IOException {
        if (fault == null) {
            fault = (place.length() > MAX_QUOTE ? place.substring(0, MAX_QUOTE) + "..." : place) + " " + problem;
        }
        in.skipChildren();
        return null;
    }
}
