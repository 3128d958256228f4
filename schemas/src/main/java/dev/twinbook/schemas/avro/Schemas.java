package dev.twinbook.schemas.avro;

import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.reply.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;

/** The current Avro schemas, and codecs for them. */
public final class Schemas {
    public static final Schema COMMAND = load(Schemas.class, "Command.avsc");
    public static final Schema REPLY = load(Schemas.class, "Reply.avsc");
    public static final Schema EVENT = load(Schemas.class, "Event.avsc");

    /** The name by which the log knows {@link #EVENT}. */
    public static final long EVENT_FINGERPRINT = SchemaNormalization.parsingFingerprint64(EVENT);

    public static final RecordCodec<Event> EVENTS = new RecordCodec<>(Event.class, EVENT);
    public static final RecordCodec<Reply> REPLIES = new RecordCodec<>(Reply.class, REPLY);

    private Schemas() {}

    /** Parses a schema that is shipped beside a class, and may name other types. */
    public static Schema load(Class<?> neighbour, String file, Schema... named) {
        try (InputStream in = neighbour.getResourceAsStream(file)) {
            return new Schema.Parser().addTypes(List.of(named)).parse(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The record type of one of a record's fields, be it optional or a list. */
    public static Schema partOf(Schema record, String field) {
        Schema part = withoutNull(record.getField(field).schema());
        return part.getType() == Schema.Type.ARRAY ? part.getElementType() : part;
    }

    /** Optional fields are always written {@code ["null", type]}. */
    public static Schema withoutNull(Schema schema) {
        return schema.isUnion() ? schema.getTypes().get(1) : schema;
    }
}
