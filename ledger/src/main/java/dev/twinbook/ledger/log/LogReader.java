package dev.twinbook.ledger.log;

import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.avro.Schema;

/** The committed batches of every Set, as one city holds them. Each call may throw {@code UnavailableException}. */
public interface LogReader {
    /** A Set that was never written has an empty log. */
    LogHead head(String set);

    /** The batches that end after a seq, in order: a bounded page, empty at the end. */
    List<Batch> page(String set, long afterSeq);

    /** The batch that holds a seq. */
    Optional<Batch> batchAt(String set, long seq);

    BatchReader batchReader();

    /** The event schemas of every version that has written here. */
    default List<Schema> eventSchemas() {
        return List.of(Schemas.EVENT);
    }

    /** It decodes only that event of its batch. */
    default Optional<Event> eventAt(String set, long seq) {
        return batchAt(set, seq)
                .map(batch ->
                        Schemas.EVENTS.decode(batchReader().encodedEvents(batch).get((int) (seq - batch.firstSeq()))));
    }

    /** Whether a batch of this log ends at that position. */
    default boolean holds(String set, Position position) {
        return position.equals(Position.START)
                || batchAt(set, position.seq())
                        .filter(batch -> batch.end().equals(position))
                        .isPresent();
    }

    /**
     * Passes on each batch after a position, checking the chain, until the end or the first that reaches a seq.
     *
     * @return where it stopped
     */
    default Position follow(String set, Position after, long untilSeq, Consumer<Batch> consumer) {
        Position position = after;
        while (position.seq() < untilSeq) {
            List<Batch> page = page(set, position.seq());
            if (page.isEmpty()) {
                break;
            }
            for (Batch batch : page) {
                if (position.seq() < untilSeq) {
                    batch.requireFollows(position);
                    consumer.accept(batch);
                    position = batch.end();
                }
            }
        }
        return position;
    }
}
