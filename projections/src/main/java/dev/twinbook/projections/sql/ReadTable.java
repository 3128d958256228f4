package dev.twinbook.projections.sql;

import dev.twinbook.schemas.json.Json;
import java.sql.Connection;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PGobject;

/** One SQL table, and how a thing becomes its row. A value is a String, Long, Boolean, Instant, LocalDate, Map, byte[] or null. */
public final class ReadTable<T> {
    interface Value<T> {
        @Nullable
        Object of(T thing);
    }

    /** @param check the SQL whose result should equal {@code checked} */
    private record Column<T>(String name, Value<T> value, String check, Value<T> checked) {}

    private final String name;
    private final List<Column<T>> columns = new ArrayList<>();

    ReadTable(String name) {
        this.name = name;
    }

    ReadTable<T> column(String column, Value<T> value) {
        columns.add(new Column<>(column, value, column, value));
        return this;
    }

    /** A text that is too large to compare whole, so {@link #row} and {@link #read} have its SHA-256 in its place. */
    ReadTable<T> largeColumn(String column, Value<T> text, Value<T> sha256) {
        columns.add(
                new Column<>(column, text, "encode(sha256(convert_to(%s, 'UTF8')), 'hex')".formatted(column), sha256));
        return this;
    }

    /** With its schema. */
    public String name() {
        return ReadTables.SCHEMA + "." + name;
    }

    /** In a table of snapshots, the first is the key. */
    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    /** The query whose rows {@link #read} takes, to which a condition may be added. */
    public String select() {
        return columns.stream().map(Column::check).collect(Collectors.joining(", ", "select ", " from " + name()));
    }

    /** The row that a thing should have. */
    public List<@Nullable Object> row(T thing) {
        List<@Nullable Object> values = new ArrayList<>(columns.size());
        columns.forEach(column -> values.add(column.checked().of(thing)));
        return values;
    }

    /** A stored row, which equals {@link #row} when it is right. */
    public List<@Nullable Object> read(ResultSet row) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>(columns.size());
        for (int i = 1; i <= columns.size(); i++) {
            Object value = row.getObject(i);
            if (value instanceof Timestamp time) {
                values.add(time.toInstant());
            } else if (value instanceof Date) {
                values.add(row.getObject(i, LocalDate.class));
            } else {
                values.add(value instanceof PGobject ? Json.read(row.getString(i), Object.class) : value);
            }
        }
        return values;
    }

    void encode(T thing, CopyRows rows) {
        rows.startRow(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            rows.add(columns.get(i).value().of(thing));
        }
    }

    /** As {@link #select} should give it. */
    void encodeChecked(T thing, CopyRows rows) {
        rows.startRow(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            rows.add(columns.get(i).checked().of(thing));
        }
    }

    void append(Connection connection, CopyStream.Rows rows) throws SQLException {
        if (!rows.isEmpty()) {
            CopyStream.send(connection, name() + " (" + String.join(", ", columnNames()) + ")", rows);
        }
    }

    /** Inserts or replaces by key. COPY cannot, so the rows pass through a temporary table. */
    void upsert(Connection connection, Collection<T> things) throws SQLException {
        if (things.isEmpty()) {
            return;
        }
        CopyRows rows = new CopyRows();
        things.forEach(thing -> encode(thing, rows));
        List<String> names = columnNames();
        String all = String.join(", ", names);
        String changes = names.stream()
                .skip(1)
                .map(column -> column + " = excluded." + column)
                .collect(Collectors.joining(", "));
        String staged = "staged_" + name;
        try (Statement statement = connection.createStatement()) {
            statement.execute("create temporary table if not exists %s on commit delete rows as %s with no data"
                    .formatted(staged, select()));
            CopyStream.send(connection, staged, rows);
            statement.execute("insert into %s (%s) select * from %s order by 1 on conflict (%s) do update set %s"
                    .formatted(name(), all, staged, names.get(0), changes));
        }
    }
}
