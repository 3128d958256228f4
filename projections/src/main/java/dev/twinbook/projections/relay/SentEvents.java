package dev.twinbook.projections.relay;

import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.database.Database;
import java.time.OffsetDateTime;
import java.util.Optional;
import org.apache.kafka.common.Uuid;

/**
 * How far each Set's log has been sent to the events topic. The partition's last event says so, and when retention has
 * removed that, a checkpoint in PostgreSQL does.
 */
public final class SentEvents {
    /** An event that Kafka has acknowledged, after every event before it. */
    record SentEvent(Checkpoint event, long offset) {
        static final SentEvent NONE = new SentEvent(Checkpoint.START, -1);
    }

    private final Database database;
    private final EventsTopic topic;

    public SentEvents(Database database, EventsTopic topic) {
        this.database = database;
        this.topic = topic;
    }

    /** The event after which the relay goes on, or {@link Checkpoint#START} if it sends the whole log. */
    public Checkpoint last(String set, int partition) {
        return find(set, partition, topic.id()).event();
    }

    SentEvent find(String set, int partition, Uuid topicId) {
        Optional<SentEvent> stored = read(set, topicId);
        if (stored.isEmpty() && topic.lacksBeginning(set, partition)) {
            return SentEvent.NONE;
        }
        EventsTopic.Span span = topic.span(partition);
        Checkpoint last = topic.lastEvent(set, partition, span);
        if (!last.equals(Checkpoint.START)) {
            return new SentEvent(last, span.end() - 1);
        }
        // Retention never lowers the end of a partition. A broker that has lost records does.
        return stored.filter(checkpoint -> checkpoint.offset() < span.end()).orElse(SentEvent.NONE);
    }

    private Optional<SentEvent> read(String set, Uuid topicId) {
        return database.queryOne(
                "select generation, seq, time, kafka_offset from books.relay_checkpoints where set_name = ? and topic_id = ?",
                row -> new SentEvent(
                        new Checkpoint(
                                row.getLong(1),
                                row.getLong(2),
                                row.getObject(3, OffsetDateTime.class).toInstant()),
                        row.getLong(4)),
                set,
                topicId.toString());
    }

    void save(String set, Uuid topicId, SentEvent checkpoint) {
        Checkpoint event = checkpoint.event();
        database.update(
                """
                insert into books.relay_checkpoints values (?, ?, ?, ?, ?, ?)
                on conflict (set_name) do update set topic_id = excluded.topic_id, kafka_offset = excluded.kafka_offset,
                  generation = excluded.generation, seq = excluded.seq, time = excluded.time""", set, topicId.toString(), checkpoint.offset(), event.generation(), event.seq(), event.time());
    }
}
