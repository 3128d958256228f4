package dev.twinbook.projections.sql;

import dev.twinbook.projections.sql.CopyTarget.Retention;
import dev.twinbook.schemas.json.Json;
import java.sql.Connection;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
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

    private final Retention retention;
    private @Nullable CopyTarget target;

    ReadTable(String name) {
        this(name, Retention.KEPT);
    }

    /** @param retention {@code DELETED} for a view of {@code packed_events} and of a table of unpacked rows */
    ReadTable(String name, Retention retention) {
        this.name = name;
        this.retention = retention;
    }

    /** Whether its rows go when their month is dropped. Such a table has the column {@code time}. */
    public boolean isMonthly() {
        return retention != Retention.KEPT;
    }

    boolean isView() {
        return retention == Retention.DELETED;
    }

    /** Where encoded rows go. */
    synchronized CopyTarget target() {
        if (target == null) {
            target = new CopyTarget(
                    isView() ? ReadTables.SCHEMA + ".unpacked_" + name : name(), columnNames(), retention);
        }
        return target;
    }

    /** As {@link #select}, where a condition may also name the {@code ctid}. */
    String selectStored() {
        return selectFrom(isView() ? ReadTables.SCHEMA + ".stored_" + name : name());
    }

    private String selectFrom(String relation) {
        return columns.stream().map(Column::check).collect(Collectors.joining(", ", "select ", " from " + relation));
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
        return selectFrom(name());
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

    void append(Connection connection, CopyRows rows) throws SQLException {
        if (!rows.isEmpty()) {
            CopyStream.send(connection, target().table(), columnNames(), rows);
        }
    }

    /** Inserts or replaces by key. */
    void upsert(Connection connection, Collection<T> things) throws SQLException {
        if (things.isEmpty()) {
            return;
        }
        Upsert upsert = new Upsert();
        for (Column<T> column : columns) {
            List<@Nullable Object> values = new ArrayList<>(things.size());
            things.forEach(thing -> values.add(column.value().of(thing)));
            upsert.column(column.name(), values);
        }
        upsert.into(connection, name());
    }
}
