package dev.twinbook.replication.sql;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.twinbook.ledger.log.Database;
import dev.twinbook.replication.projection.Mark;
import dev.twinbook.schemas.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the past of accounts and orders from the read tables, which may lag. Its calls block. */
public final class History {
    private record Placed(EntryQuery.Place place, EntryPage.Line line) {}

    private static final TypeReference<Map<String, String>> NOTES = new TypeReference<>() {};

    private final Database database;

    public History(Database database) {
        this.database = database;
    }

    /** How far the tables have got. */
    public Optional<Mark> mark(String set) {
        return database.call(connection -> ReadTables.mark(connection, set));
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
        sql.append(query.newestFirst() ? " order by time desc, version desc" : " order by time, version");
        parameters.add(query.limit() + 1);
        List<Placed> found = database.query(sql + " limit ?", History::entry, parameters.toArray());
        return new EntryPage(
                found.stream().limit(query.limit()).map(Placed::line).toList(),
                found.size() > query.limit()
                        ? query.cursorAfter(found.get(query.limit() - 1).place())
                        : null);
    }

    /** Oldest first. */
    public List<OrderEvent> orderEvents(String order) {
        return database.query(
                ReadTables.ORDER_EVENTS.select() + " where order_name = ? order by seq",
                row -> new OrderEvent(
                        row.getLong("seq"),
                        ReadTables.time(row, "time"),
                        row.getString("type"),
                        row.getString("state"),
                        row.getLong("version"),
                        row.getString("command"),
                        row.getLong("refunded"),
                        row.getString("payer"),
                        row.getString("reference"),
                        metadata(row)),
                order);
    }

    private static Placed entry(ResultSet row) throws SQLException {
        Instant time = ReadTables.time(row, "time");
        return new Placed(
                new EntryQuery.Place(time, row.getLong("version")),
                new EntryPage.Line(
                        row.getLong("seq"),
                        time,
                        row.getLong("amount"),
                        row.getLong("balance"),
                        row.getString("command"),
                        row.getString("order_name"),
                        row.getString("reference"),
                        row.getString("type"),
                        metadata(row)));
    }

    private static @Nullable Map<String, String> metadata(ResultSet row) throws SQLException {
        String json = row.getString("metadata");
        return json == null ? null : Json.MAPPER.convertValue(Json.read(json, Object.class), NOTES);
    }
}
