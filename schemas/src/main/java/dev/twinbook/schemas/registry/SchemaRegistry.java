package dev.twinbook.schemas.registry;

import java.util.Optional;
import org.apache.avro.Schema;

/** Gives Avro schemas their ids. Calls may block; one that throws may be tried again later. */
public interface SchemaRegistry {
    /** The schema's id, after adding it to the subject if it is new there. */
    int register(String subject, Schema schema);

    /** Empty only when the registry says that it has no Avro schema of that id. */
    Optional<Schema> schema(int id);

    /** The subject of a topic's values. */
    static String subjectOf(String topic) {
        return topic + "-value";
    }
}
