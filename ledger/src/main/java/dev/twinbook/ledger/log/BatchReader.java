package dev.twinbook.ledger.log;

import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.schemas.avro.SchemaUpgrade;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import org.apache.avro.Schema;

/** Gives the events of a batch in the current schema, whichever they were stored with. Threads may share it. */
public final class BatchReader {
    private final LongFunction<Optional<Schema>> storedSchemas;
    private final Map<Long, SchemaUpgrade> upgrades = new ConcurrentHashMap<>();

    /** @param storedSchemas finds a schema by its fingerprint */
    public BatchReader(LongFunction<Optional<Schema>> storedSchemas) {
        this.storedSchemas = storedSchemas;
    }

    /** Each event's Avro bytes, in seq order. */
    public List<byte[]> encodedEvents(Batch batch) {
        if (batch.format() != Batch.FORMAT) {
            throw new DamagedLogException(
                    batch.set(), batch.firstSeq(), "this version cannot read format " + batch.format());
        }
        List<byte[]> events = Payloads.unpack(batch.payload());
        long fingerprint = Payloads.fingerprint(batch.payload());
        if (fingerprint != Schemas.EVENT_FINGERPRINT) {
            events.replaceAll(upgrades.computeIfAbsent(fingerprint, unused -> upgrade(batch, fingerprint)));
        }
        return events;
    }

    public List<Event> events(Batch batch) {
        return encodedEvents(batch).stream().map(Schemas.EVENTS::decode).toList();
    }

    private SchemaUpgrade upgrade(Batch batch, long fingerprint) {
        Schema stored = storedSchemas
                .apply(fingerprint)
                .orElseThrow(() -> new DamagedLogException(
                        batch.set(), batch.firstSeq(), "its schema " + fingerprint + " is not stored"));
        return new SchemaUpgrade(stored, Schemas.EVENT);
    }
}
