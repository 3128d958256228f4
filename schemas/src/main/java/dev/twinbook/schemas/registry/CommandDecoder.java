package dev.twinbook.schemas.registry;

import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.command.CommandMessage;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.json.MalformedJsonException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Reads the commands in a Kafka record's value: Avro of any compatible schema, or JSON. One thread uses it. */
public final class CommandDecoder {
    /** Where newer Confluent serializers can put the schema's id, in place of the value's first bytes. */
    public static final String SCHEMA_ID_HEADER = "__value_schema_id";

    /** @param unresolved reads a value with its unknown fields; null if the schema has none */
    private record Writer(
            Schema schema,
            GenericDatumReader<GenericRecord> reader,
            @Nullable GenericDatumReader<Object> unresolved,
            Optional<String> fault) {}

    private static final int MAX_CACHED_SCHEMAS = 1_000;

    private final SchemaRegistry registry;
    private final Map<Integer, Writer> writers = new HashMap<>();
    private final BinaryDecoder decoder = DecoderFactory.get().binaryDecoder(new byte[0], null);

    public CommandDecoder(SchemaRegistry registry) {
        this.registry = registry;
    }

    /** Whatever the registry throws is passed on: that value can be tried again. */
    public List<CommandMessage> decode(byte @Nullable [] value, byte @Nullable [] schemaIdHeader)
            throws MalformedValueException {
        if (value == null) {
            throw new MalformedValueException("the record has no value");
        }
        if (schemaIdHeader != null) {
            if (schemaIdHeader.length != WireFormat.HEADER_BYTES || !WireFormat.isFramed(schemaIdHeader)) {
                throw new MalformedValueException("a schema GUID in the " + SCHEMA_ID_HEADER
                        + " header is not supported; send the schema's id, in that header or before the value");
            }
            return List.of(avro(WireFormat.schemaId(schemaIdHeader), value, 0));
        }
        if (WireFormat.isFramed(value)) {
            return List.of(avro(WireFormat.schemaId(value), value, WireFormat.HEADER_BYTES));
        }
        try {
            return CommandJson.parse(value).commands();
        } catch (MalformedJsonException e) {
            throw new MalformedValueException(
                    (e.overLimit() ? "" : "neither Avro in the Confluent wire format nor JSON: ") + e.getMessage());
        }
    }

    private CommandMessage avro(int id, byte[] value, int offset) throws MalformedValueException {
        Writer writer = writer(id);
        try {
            AvroBounds.check(writer.schema(), value, from(value, offset));
            GenericRecord fields = writer.reader().read(null, from(value, offset));
            return writer.fault().isEmpty()
                    ? new CommandMessage(fields, unknownField(writer, value, offset))
                    : refused(fields, writer.fault().get());
        } catch (IOException | RuntimeException e) {
            String cause = Objects.requireNonNullElse(e.getMessage(), "it ends too early");
            throw new MalformedValueException(writer.fault().orElse("bad Avro for schema " + id + ": " + cause));
        }
    }

    private @Nullable String unknownField(Writer writer, byte[] value, int offset) throws IOException {
        GenericDatumReader<Object> unresolved = writer.unresolved();
        return unresolved == null
                ? null
                : UnknownFields.firstIn(unresolved.read(null, from(value, offset)), Schemas.COMMAND, "")
                        .map(path -> path + " is not a known field")
                        .orElse(null);
    }

    /** Keeps the id of a command whose schema is incompatible, so that its sender gets a reply. */
    private static CommandMessage refused(GenericRecord foreign, String fault) {
        GenericRecord fields = new GenericData.Record(Schemas.COMMAND);
        if (foreign.hasField("id") && foreign.get("id") instanceof CharSequence id) {
            fields.put("id", id);
        }
        return new CommandMessage(fields, fault);
    }

    private BinaryDecoder from(byte[] value, int offset) {
        return DecoderFactory.get().binaryDecoder(value, offset, value.length - offset, decoder);
    }

    private Writer writer(int id) throws MalformedValueException {
        Writer writer = writers.get(id);
        if (writer == null) {
            Schema schema = registry.schema(id)
                    .orElseThrow(() -> new MalformedValueException(
                            "the registry has no self-contained Avro schema with the id " + id));
            Optional<String> fault = Compatibility.faultAsCommand(schema)
                    .map(why -> "schema " + id + " (" + schema.getFullName() + ") is incompatible with "
                            + Schemas.COMMAND.getFullName() + " at " + why);
            writer = new Writer(
                    schema,
                    new GenericDatumReader<>(schema, fault.isEmpty() ? Schemas.COMMAND : schema),
                    fault.isEmpty() && UnknownFields.existIn(schema, Schemas.COMMAND)
                            ? new GenericDatumReader<>(schema)
                            : null,
                    fault);
            if (writers.size() == MAX_CACHED_SCHEMAS) {
                writers.clear();
            }
            writers.put(id, writer);
        }
        return writer;
    }
}
