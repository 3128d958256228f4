package dev.twinbook.schemas.avro;

import dev.twinbook.schemas.event.Document;
import dev.twinbook.schemas.event.Event;

/** Events as Kafka carries them: a large document is there by its hash alone. */
public final class PublishedEvents {
    /** The {@code message} of an event that was too large for its topic. */
    public static final String SHORTENED = "the event is too large for this topic; read it from the log";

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

    /** What stands for an event that is too large for its topic. */
    public static byte[] shortened(byte[] stored) {
        return Schemas.EVENTS.encode(Schemas.EVENTS.decode(stored).withoutChanges(SHORTENED));
    }

    public static boolean isShortened(Event event) {
        return SHORTENED.equals(event.message());
    }

    /** Whether an event from Kafka lacks nothing that the log has. */
    public static boolean isWhole(Event event) {
        return !isShortened(event)
                && (event.document() == null || event.document().content() != null);
    }
}
