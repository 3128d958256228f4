package dev.twinbook.projections.sql;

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

    /** A page ends early once it has this much. */
    private static final int METADATA_BYTES_A_PAGE = 4 << 20;

    private static final String PAGE = """
            select * from (
              select *, lead(seq) over run is not null as followed, sum(octet_length(metadata::text)) over run as earlier
              from (%1$s %2$s limit ?) page
              window run as (%2$s rows between unbounded preceding and 1 preceding)) page
            where coalesce(earlier, 0) < ? %2$s limit ?""";

    private final Database database;

    public HistoryQueries(Database database) {
        this.database = database;
    }

    public EntryPage entries(EntryQuery query) {
        StringBuilder sql = new StringBuilder(ReadTables.ENTRIES.select()).append(" where account = ?");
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
            sql.append(query.newestFirst() ? " and (time, version) < (?, ?)" : " and (time, version) > (?, ?)");
            parameters.add(query.after().time());
            parameters.add(query.after().version());
        }
        String order = query.newestFirst() ? "order by time desc, version desc" : "order by time, version";
        parameters.addAll(List.of(query.limit() + 1, METADATA_BYTES_A_PAGE, query.limit()));
        List<Placed> found = database.query(PAGE.formatted(sql, order), HistoryQueries::entry, parameters.toArray());
        Placed last = found.isEmpty() ? null : found.get(found.size() - 1);
        return new EntryPage(
                found.stream().map(Placed::line).toList(),
                last != null && last.followed() ? query.cursorAfter(last.place()) : null);
    }

    public OrderEventPage orderEvents(String order, long afterSeq, int limit) {
        String sql =
                PAGE.formatted("select * from books.order_events where order_name = ? and seq > ?", "order by seq");
        List<OrderRow> found = database.query(
                sql, HistoryQueries::orderEvent, order, afterSeq, limit + 1, METADATA_BYTES_A_PAGE, limit);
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
                row.getBoolean("followed"));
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
                row.getBoolean("followed"));
    }

    /** Reads the column {@code metadata}. */
    public static @Nullable Map<String, String> metadata(ResultSet row) throws SQLException {
        String json = row.getString("metadata");
        return json == null ? null : Json.MAPPER.convertValue(Json.read(json, Object.class), NOTES);
    }
}
