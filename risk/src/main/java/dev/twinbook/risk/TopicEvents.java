package dev.twinbook.risk;

import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.projections.stream.EventStream;
import dev.twinbook.schemas.avro.PublishedEvents;
import dev.twinbook.schemas.avro.SchemaUpgrade;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.registry.WireFormat;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the whole event of a record, also of one that was shortened, or that another version published during an upgrade. */
final class TopicEvents {
    private final LogReader log;
    private volatile List<SchemaUpgrade> upgrades = List.of();

    TopicEvents(LogReader log) {
        this.log = log;
    }

    /** Null for a record that is no event, and for a shortened event that the log has lost. */
    @Nullable
    Event of(byte @Nullable [] record) {
        Event event = decode(record);
        return event == null || !PublishedEvents.isShortened(event)
                ? event
                : log.eventAt(event.set(), event.seq())
                        .filter(stored -> stored.generation() == event.generation())
                        .orElse(null);
    }

    private @Nullable Event decode(byte @Nullable [] record) {
        Event event = EventStream.decode(record);
        if (event != null || record == null || !WireFormat.isFramed(record)) {
            return event;
        }
        byte[] avro = Arrays.copyOfRange(record, WireFormat.HEADER_BYTES, record.length);
        event = upgrade(avro);
        if (event == null) {
            upgrades = log.eventSchemas().stream()
                    .map(stored -> new SchemaUpgrade(stored, Schemas.EVENT))
                    .toList();
            event = upgrade(avro);
        }
        return event;
    }

    private @Nullable Event upgrade(byte[] avro) {
        for (SchemaUpgrade upgrade : upgrades) {
            try {
                return Schemas.EVENTS.decode(upgrade.apply(avro));
            } catch (RuntimeException expected) {
                // It was written with another of the schemas.
            }
        }
        return null;
    }
}
