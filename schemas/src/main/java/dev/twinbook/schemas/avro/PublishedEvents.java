package dev.twinbook.schemas.avro;

import dev.twinbook.schemas.event.Document;
import dev.twinbook.schemas.event.Event;

/** Events as Kafka carries them: a large document is there by its hash alone. */
public final class PublishedEvents {
    private PublishedEvents() {}

    /** @param stored an event's Avro bytes in the log, which are given back unless they hold a large document */
    public static byte[] form(byte[] stored) {
        if (stored.length <= Document.LARGE_BYTES) {
            return stored;
        }
        Event event = Schemas.EVENTS.decode(stored);
        Document document = event.document();
        return document == null || document.size() <= Document.LARGE_BYTES
                ? stored
                : Schemas.EVENTS.encode(event.withDocument(document.withoutContent()));
    }

    /** Whether an event from Kafka lacks nothing that the log has. */
    public static boolean isWhole(Event event) {
        return event.document() == null || event.document().content() != null;
    }
}
