package dev.twinbook.projections.sql;

import dev.twinbook.ledger.control.Act;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.json.Json;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An act in the query index. The audit derives each row again, so a change to what an event gives needs a migration that
 * empties {@code index_positions}.
 *
 * @param topic shared by the acts that give successive values of one thing; the act's own old values count only for the first
 */
record ActRow(Event event, Act act, @Nullable String topic) {
    static final ReadTable<ActRow> TABLE = new ReadTable<ActRow>("acts")
            .column("set_name", row -> row.event.set())
            .column("seq", row -> row.event.seq())
            .column("time", row -> row.act.time())
            .column("actor", row -> row.act.actor())
            .column("kind", row -> EnumNames.of(row.act.kind()))
            .column("action", row -> storable(row.act.action()))
            .column("subject", row -> storable(row.act.subject()))
            .column("topic", row -> row.topic == null ? null : new Term("topic", row.topic).hash())
            .column("old_values", row -> Json.write(new TreeMap<>(row.act.before())))
            .column("new_values", row -> Json.write(new TreeMap<>(row.act.after())))
            .column("note", row -> storable(row.act.note()));

    /** An act that happened at the event's time, by whoever sent its command. */
    static ActRow of(
            Event event, Act.Kind kind, String action, String subject, Map<String, ?> after, @Nullable String note) {
        return new ActRow(
                event,
                new Act(event.time(), event.origin().token(), kind, action, subject, Map.of(), after, note),
                null);
    }

    /** @param initial the values before the topic's first act */
    ActRow under(String sharedTopic, Map<String, ?> initial) {
        return new ActRow(
                event,
                new Act(
                        act.time(),
                        act.actor(),
                        act.kind(),
                        act.action(),
                        act.subject(),
                        initial,
                        act.after(),
                        act.note()),
                sharedTopic);
    }

    /** PostgreSQL refuses a NUL, and that would stop the index for good. */
    private static @Nullable String storable(@Nullable String text) {
        return text == null ? null : text.replace('\0', ' ');
    }
}
