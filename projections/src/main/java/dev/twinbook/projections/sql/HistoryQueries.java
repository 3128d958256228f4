package dev.twinbook.projections.sql;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the past of accounts and orders from the read tables, which may lag. Its calls block. */
public final class HistoryQueries {
    private record Placed(EntryQuery.Place place, EntryPage.Line line, boolean followed) {}

    private record OrderRow(OrderEventPage.Line line, boolean followed) {}

    private static final TypeReference<Map<String, String>> NOTES = new TypeReference<>() {};

    /** A page has so many entries that their ids and references count too, with the escapes that JSON gives them. */
    private static final String ENTRY_TEXT = "concat(metadata, to_json(command), to_json(reference), order_name)";

    private static final String PART_EVENTS = """
            select seq, time, type, own.state, version, command, own.refunded, payer, reference, metadata
            from books.order_events e, lateral (
              select case when bool_or(state = 'paid') then 'paid' else min(state) end as state,
                sum(refunded)::bigint as refunded, max(seq) as last_seq
              from (select distinct on (part) state, refunded, seq from books.order_part_events p
                    where p.order_name = e.order_name and p.seq <= e.seq and part = any(?) order by part, seq desc) latest) own
            where order_name = ? and seq > ? and own.last_seq = seq""";

    private final Database database;

    public HistoryQueries(Database database) {
        this.database = database;
    }

    /** Newest first, it gives the kept entries, and refuses the page after them if that would be in a dropped month. */
    public EntryPage entries(EntryQuery query) {
        return KeptMonths.during(database, kept -> {
            Instant from = requireNonNullElse(query.from(), Instant.EPOCH);
            Instant needed = query.after() == null || query.newestFirst()
                    ? from
                    : query.after().time();
            boolean cutShort = !kept.has(needed) && kept.mayLackEntriesOf(database, query.account());
            EntryPage page = entries(query, kept, cutShort);
            if (cutShort && (!query.newestFirst() || page.entries().isEmpty())) {
                kept.require(needed);
            }
            return page;
        });
    }

    private EntryPage entries(EntryQuery query, KeptMonths kept, boolean cutShort) {
        StringBuilder sql = new StringBuilder(ReadTables.ENTRIES.select())
                .append(" where account = ? and ")
                .append(kept.holds(ReadTables.ENTRIES));
        List<Object> parameters = new ArrayList<>(List.of(query.account()));
        if (query.from() != null) {
            sql.append(" and time >= ?");
            parameters.add(query.from());
        }
        if (query.to() != null) {
            sql.append(" and time < ?");
            parameters.add(query.to());
        }
        if (query.after() != null) {
            sql.append(
                    query.newestFirst()
                            ? " and time <= ? and (time, version) < (?, ?)"
                            : " and time >= ? and (time, version) > (?, ?)");
            parameters.add(query.after().time());
            parameters.add(query.after().time());
            parameters.add(query.after().version());
        }
        String order = query.newestFirst() ? "order by time desc, version desc" : "order by time, version";
        List<Placed> found = database.query(
                PageSql.of(sql.toString(), order, query.limit(), ENTRY_TEXT),
                HistoryQueries::entry,
                parameters.toArray());
        Placed last = found.isEmpty() ? null : found.get(found.size() - 1);
        return new EntryPage(
                found.stream().map(Placed::line).toList(),
                last != null && (last.followed() || cutShort) ? query.cursorAfter(last.place()) : null);
    }

    public OrderEventPage orderEvents(String order, long afterSeq, int limit) {
        return orderEvents(order, null, afterSeq, limit);
    }

    /** @param parts if given, only the events of these parts, with their state and what they have refunded */
    public OrderEventPage orderEvents(String order, @Nullable List<String> parts, long afterSeq, int limit) {
        return KeptMonths.during(database, kept -> {
            kept.require(kept.neededByOrder(database, order));
            return keptOrderEvents(order, parts, afterSeq, limit);
        });
    }

    private OrderEventPage keptOrderEvents(String order, @Nullable List<String> parts, long afterSeq, int limit) {
        List<Object> parameters = new ArrayList<>();
        if (parts != null) {
            parameters.add(parts.toArray(String[]::new));
        }
        parameters.addAll(List.of(order, afterSeq));
        String events =
                parts == null ? "select * from books.order_events where order_name = ? and seq > ?" : PART_EVENTS;
        List<OrderRow> found = database.query(
                PageSql.of(events, "order by seq", limit), HistoryQueries::orderEvent, parameters.toArray());
        OrderRow last = found.isEmpty() ? null : found.get(found.size() - 1);
        return new OrderEventPage(
                found.stream().map(OrderRow::line).toList(),
                last != null && last.followed() ? last.line().seq() : null);
    }

    private static OrderRow orderEvent(ResultSet row) throws SQLException {
        return new OrderRow(
                new OrderEventPage.Line(
                        row.getLong("seq"),
                        ReadTables.time(row, "time"),
                        row.getString("type"),
                        row.getString("state"),
                        row.getLong("version"),
                        row.getString("command"),
                        row.getLong("refunded"),
                        row.getString("payer"),
                        row.getString("reference"),
                        row.getString("metadata")),
                row.getBoolean(PageSql.FOLLOWED));
    }

    private static Placed entry(ResultSet row) throws SQLException {
        Instant time = ReadTables.time(row, "time");
        return new Placed(
                new EntryQuery.Place(time, row.getLong("version")),
                new EntryPage.Line(
                        row.getLong("seq"),
                        time,
                        row.getObject("effective_on", LocalDate.class),
                        row.getLong("amount"),
                        row.getLong("balance"),
                        row.getString("command"),
                        row.getString("order_name"),
                        row.getString("reference"),
                        row.getString("type"),
                        metadata(row),
                        row.getLong("version"),
                        null),
                row.getBoolean(PageSql.FOLLOWED));
    }

    /** Reads the column {@code metadata}. */
    public static @Nullable Map<String, String> metadata(ResultSet row) throws SQLException {
        String json = row.getString("metadata");
        return json == null ? null : Json.MAPPER.convertValue(Json.read(json, Object.class), NOTES);
    }
}
