package dev.twinbook.audit.replay;

import dev.twinbook.projections.sql.ReadTable;
import dev.twinbook.projections.sql.ReadTables;
import dev.twinbook.schemas.event.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * An SQL table that has rows for events.
 *
 * @param nameColumn says what a row is about
 */
public record EventRows<T>(ReadTable<T> table, String nameColumn, Function<Event, List<T>> things) {
    public static final List<EventRows<?>> ALL = List.of(
            new EventRows<>(ReadTables.ENTRIES, "account", EventRows::postings),
            new EventRows<>(ReadTables.DOCUMENT_VERSIONS, "document", event -> onlyIf(event.document() != null, event)),
            new EventRows<>(ReadTables.ORDER_PART_EVENTS, "order_name", ReadTables.PartEvent::of),
            new EventRows<>(ReadTables.ORDER_EVENTS, "order_name", event -> onlyIf(event.order() != null, event)),
            new EventRows<>(
                    ReadTables.OTHER_EVENTS,
                    "command",
                    event -> onlyIf(event.order() == null && event.entries().isEmpty(), event)));

    private static List<ReadTables.Posting> postings(Event event) {
        List<ReadTables.Posting> postings = new ArrayList<>(event.entries().size());
        event.entries().forEach(entry -> postings.add(new ReadTables.Posting(event, entry)));
        return postings;
    }

    private static List<Event> onlyIf(boolean wanted, Event event) {
        return wanted ? List.of(event) : List.of();
    }
}
