package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.projections.past.EntityType;
import dev.twinbook.projections.sql.ReadTable;
import dev.twinbook.projections.sql.ReadTables;
import dev.twinbook.projections.sql.TableAccess;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Hold;
import dev.twinbook.schemas.json.Json;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The table of accounts, orders or holds. */
record SqlView<T>(Database database, TableAccess access, EntityType<T> entityType, ReadTable<T> table)
        implements StoreView<T> {
    static final String COPY = "SQL tables";

    private static final int PAGE = 10_000;

    static List<StoreView<?>> all(Database database, TableAccess access) {
        return List.of(
                new SqlView<>(database, access, EntityType.ACCOUNTS, ReadTables.ACCOUNTS),
                new SqlView<>(database, access, EntityType.ORDERS, ReadTables.ORDERS),
                new SqlView<>(database, access, EntityType.HOLDS, ReadTables.HOLDS));
    }

    static Map<String, @Nullable Object> named(ReadTable<?> table, List<?> row) {
        Map<String, @Nullable Object> columns = new LinkedHashMap<>();
        table.columnNames().forEach(column -> columns.put(column, row.get(columns.size())));
        return columns;
    }

    @Override
    public Finding.Store store() {
        return Finding.Store.SQL;
    }

    @Override
    public Object stored(T snapshot) {
        return table.row(snapshot);
    }

    /** A hold has no version, but ends only once. */
    @Override
    public long version(Object stored) {
        List<?> row = (List<?>) stored;
        List<String> columns = table.columnNames();
        if (columns.contains("version")) {
            return row.get(columns.indexOf("version")) instanceof Long version ? version : -1;
        }
        return EnumNames.of(Hold.State.HELD).equals(row.get(columns.indexOf("state"))) ? 1 : 2;
    }

    /** An open hold can change any number of times. */
    @Override
    public boolean mayFollow(Object later, Object earlier) {
        return table.equals(ReadTables.HOLDS) ? version(earlier) == 1 : StoreView.super.mayFollow(later, earlier);
    }

    @Override
    public String show(Object stored) {
        return Json.write(named(table, (List<?>) stored));
    }

    @Override
    public Reading read(List<String> names) {
        return access.snapshot((connection, checkpoint) -> new Reading(checkpoint, rows(connection, names)));
    }

    private List<@Nullable Object> rows(Connection connection, List<String> names) throws SQLException {
        Map<@Nullable Object, Object> byName = new HashMap<>();
        TableAccess.rows(connection, table, key() + " = any(?)", (Object) names.toArray(String[]::new))
                .forEach(row -> byName.put(row.get(0), row));
        List<@Nullable Object> rows = new ArrayList<>(names.size());
        names.forEach(name -> rows.add(byName.get(name)));
        return rows;
    }

    @Override
    public void names(Consumer<List<String>> reader) {
        String query =
                "select %1$s from %2$s where %1$s >= ? order by 1 limit %3$d".formatted(key(), table.name(), PAGE + 1);
        List<String> page = database.query(query, row -> row.getString(1), "");
        while (page.size() > PAGE) {
            reader.accept(page.subList(0, PAGE));
            page = database.query(query, row -> row.getString(1), page.get(PAGE));
        }
        reader.accept(page);
    }

    @Override
    public List<Boolean> repair(List<Difference<T>> differences) {
        return access.exclusively((connection, checkpoint) -> {
            Iterator<@Nullable Object> now = rows(
                            connection,
                            differences.stream().map(Difference::name).toList())
                    .iterator();
            List<Boolean> repaired = new ArrayList<>();
            List<String> names = new ArrayList<>();
            List<T> snapshots = new ArrayList<>();
            for (Difference<T> each : differences) {
                boolean untouched =
                        Objects.equals(now.next(), each.found()) && CheckpointCheck.hasPassed(checkpoint, each.at());
                repaired.add(untouched);
                if (untouched) {
                    names.add(each.name());
                    Optional.ofNullable(each.right()).ifPresent(snapshots::add);
                }
            }
            TableAccess.replace(
                    connection, table, snapshots, key() + " = any(?)", (Object) names.toArray(String[]::new));
            return repaired;
        });
    }

    private String key() {
        return table.columnNames().get(0);
    }
}
