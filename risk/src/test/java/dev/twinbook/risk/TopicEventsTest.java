package dev.twinbook.risk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.BatchReader;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.schemas.avro.SchemaUpgrade;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.registry.WireFormat;
import dev.twinbook.schemas.reply.Status;
import java.io.File;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;

class TopicEventsTest {
    @Test
    void anEventThatTheReleasePublishedIsReadWhole() throws IOException {
        Schema released = new Schema.Parser().parse(new File("../schemas/src/test/released/0.1.0/Event.avsc"));
        Event event = new Event(
                "local",
                1,
                7,
                Instant.ofEpochMilli(5),
                EventType.TRANSFERRED,
                "pay-1",
                null,
                new Origin("shop", "local", Origin.Via.HTTP),
                Status.ACCEPTED,
                null,
                null,
                "tea",
                null,
                List.of(),
                List.of(),
                null,
                null,
                null,
                null,
                List.of(),
                null,
                null,
                null,
                null,
                false,
                null,
                null,
                null,
                null);
        byte[] asReleased = new SchemaUpgrade(Schemas.EVENT, released).apply(Schemas.EVENTS.encode(event));
        TopicEvents events = new TopicEvents(new EmptyLog(List.of(Schemas.EVENT, released)));

        assertThat(events.of(WireFormat.frame(1, asReleased))).isEqualTo(event);
        assertThat(events.of(WireFormat.frame(1, new byte[] {1, 2, 3}))).isNull();
    }

    private record EmptyLog(List<Schema> eventSchemas) implements LogReader {
        @Override
        public LogHead head(String set) {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<Batch> page(String set, long afterSeq) {
            return List.of();
        }

        @Override
        public Optional<Batch> batchAt(String set, long seq) {
            return Optional.empty();
        }

        @Override
        public BatchReader batchReader() {
            throw new UnsupportedOperationException();
        }
    }
}
