package dev.twinbook.projections.past;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.ledger.control.Pause;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Predicate;

/** Prints events as JSON Lines: each Set's in seq order, and those of several Sets merged by time. */
public final class EventLines {
    /**
     * How far a reader has got in a Set.
     *
     * @param generation 0 for whichever the log is in
     */
    public record Place(long generation, long seq) {}

    private final LogReader log;
    private final Timeline timeline;
    private final EventFilter filter;
    private final Predicate<byte[]> quickTest;

    public EventLines(Database database, EventFilter filter) {
        log = new PostgresLog(database);
        timeline = new Timeline(database);
        this.filter = filter;
        quickTest = filter.quickTest();
    }

    /**
     * Prints up to the logs' present ends, or until it has printed enough.
     *
     * @param places by Set; they are moved on past what was read
     * @return how many it printed
     */
    public long print(Map<String, Place> places, long limit, Writer out, Progress progress) throws IOException {
        PriorityQueue<BatchRange> sets = new PriorityQueue<>(
                Comparator.comparing(batches -> batches.peek().time()));
        long total = 0;
        for (String set : List.copyOf(places.keySet())) {
            LogHead head = log.head(set);
            long start = start(set, requireNonNull(places.get(set)), head);
            long end = filter.to() == null ? head.position().seq() : timeline.seqAt(set, filter.to());
            places.put(set, new Place(head.generation(), start));
            if (start < end) {
                sets.add(new BatchRange(log, set, start, end));
                total += end - start;
            }
        }
        long printed = 0;
        for (long done = 0; !sets.isEmpty() && printed < limit; ) {
            BatchRange earliest = sets.remove();
            Batch batch = earliest.next();
            Place place = requireNonNull(places.get(batch.set()));
            List<byte[]> events = log.batchReader().encodedEvents(batch);
            long seq = place.seq();
            for (; seq < batch.lastSeq() && printed < limit; seq++) {
                printed += printIfWanted(events.get((int) (seq + 1 - batch.firstSeq())), out) ? 1 : 0;
            }
            places.put(batch.set(), new Place(place.generation(), seq));
            done += seq - place.seq();
            progress.at("reading the log", done, total);
            if (earliest.hasNext()) {
                sets.add(earliest);
            }
        }
        return printed;
    }

    private long start(String set, Place place, LogHead head) {
        if (place.generation() != 0 && place.generation() != head.generation()) {
            throw new IllegalArgumentException("the Set " + set + " is now in generation " + head.generation()
                    + ", so events that were read may have been taken back; read it again");
        }
        return filter.from() == null
                ? place.seq()
                : Math.max(place.seq(), timeline.seqAt(set, filter.from().minusNanos(1)));
    }

    private boolean printIfWanted(byte[] encoded, Writer out) throws IOException {
        if (!quickTest.test(encoded)) {
            return false;
        }
        Event event = Schemas.EVENTS.decode(encoded);
        boolean wanted = filter.wants(event);
        if (wanted) {
            out.write(shown(event) + "\n");
        }
        return wanted;
    }

    /** A setting's value may be a secret, also while it awaits an approval, so only the pause's and a lock's are shown. */
    private static JsonNode shown(Event event) {
        ObjectNode line = Json.MAPPER.valueToTree(event);
        line.remove("digest");
        if (event.setting() != null
                && event.type() != EventType.BOOKS_LOCKED
                && !event.setting().key().equals(Pause.KEY)) {
            line.withObjectProperty("setting").remove("value");
        }
        if (event.approval() != null && event.set().equals(Names.CONTROL_SET)) {
            line.withObjectProperty("approval").remove(List.of("action", "previous"));
        }
        return line;
    }
}
