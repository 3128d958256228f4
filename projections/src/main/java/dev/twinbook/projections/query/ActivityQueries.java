package dev.twinbook.projections.query;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.projections.sql.ReadTables;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists the administrative acts in the query index, newest first. */
public record ActivityQueries(Database database) {
    /**
     * A part that is null lets all through.
     *
     * @param from inclusive
     * @param to exclusive
     */
    public record Wanted(
            @Nullable String actor,
            @Nullable String kind,
            @Nullable Instant from,
            @Nullable Instant to) {}

    /** Its old and new values have only the fields that differ. */
    public record ListedAct(
            Instant time,
            String actor,
            String kind,
            String action,
            String subject,
            @JsonProperty("old") ObjectNode before,
            @JsonProperty("new") ObjectNode after,
            @Nullable String note,
            String set,
            long seq) {}

    private static final String SELECT = """
            select *, (select new_values from books.acts earlier
              where earlier.topic = act.topic and earlier.set_name = act.set_name and earlier.seq < act.seq
              order by earlier.seq desc limit 1) as previous
            from books.acts act where %s order by time desc, set_name desc, seq desc""";

    /** @param before null for the first page */
    public List<ListedAct> list(Wanted wanted, @Nullable Place before, int limit) {
        Conditions conditions = new Conditions()
                .and("actor = ?", wanted.actor())
                .and("kind = ?", wanted.kind())
                .and("time >= ?", wanted.from())
                .and("time < ?", wanted.to());
        if (before != null) {
            conditions.and("(time, set_name, seq) < (?, ?, ?)", before.time(), before.set(), before.seq());
        }
        return conditions.query(database, SELECT + " limit " + limit, ActivityQueries::read);
    }

    private static ListedAct read(ResultSet row) throws SQLException {
        String previous = row.getString("previous");
        ObjectNode before = Json.read(previous == null ? row.getString("old_values") : previous, ObjectNode.class);
        ObjectNode after = Json.read(row.getString("new_values"), ObjectNode.class);
        List<String> unchanged = before.propertyStream()
                .filter(field -> field.getValue().equals(after.get(field.getKey())))
                .map(field -> field.getKey())
                .toList();
        return new ListedAct(
                ReadTables.time(row, "time"),
                row.getString("actor"),
                row.getString("kind"),
                row.getString("action"),
                row.getString("subject"),
                before.remove(unchanged),
                after.remove(unchanged),
                row.getString("note"),
                row.getString("set_name"),
                row.getLong("seq"));
    }
}
