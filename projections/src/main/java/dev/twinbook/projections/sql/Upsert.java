package dev.twinbook.projections.sql;

import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.json.Json;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One statement that inserts or replaces rows by their first column. Each column travels as an array. */
final class Upsert {
    private final List<String> names = new ArrayList<>();
    private final List<String> expressions = new ArrayList<>();
    private final List<Object> arrays = new ArrayList<>();

    /** @param values of one of the types that {@link ReadTable} allows in a snapshot */
    void column(String name, List<@Nullable Object> values) {
        names.add(name);
        Object sample = values.stream().filter(Objects::nonNull).findFirst().orElse(null);
        if (sample == null) {
            expressions.add("null");
        } else if (sample instanceof String) {
            add("unnest(?::text[]) collate \"C\"", (Object) values.toArray(String[]::new));
        } else if (sample instanceof Long) {
            add("unnest(?::bigint[])", (Object) values.toArray(Long[]::new));
        } else if (sample instanceof Boolean) {
            add("unnest(?::boolean[])", (Object) values.toArray(Boolean[]::new));
        } else if (sample instanceof Instant) {
            // Whole seconds and the rest apart, since an interval is multiplied in floating point.
            add(
                    "to_timestamp(unnest(?::bigint[])) + unnest(?::int[]) * interval '1 ms'",
                    values.stream()
                            .map(value -> value instanceof Instant time ? time.getEpochSecond() : null)
                            .toArray(Long[]::new),
                    values.stream()
                            .mapToInt(
                                    value -> value instanceof Instant time ? time.get(ChronoField.MILLI_OF_SECOND) : 0)
                            .toArray());
        } else {
            add("unnest(?::text[])::jsonb", (Object) values.stream()
                    .map(value -> value == null ? null : Json.write(value))
                    .toArray(String[]::new));
        }
    }

    private void add(String expression, Object... columns) {
        expressions.add(expression);
        arrays.addAll(List.of(columns));
    }

    void into(Connection connection, String table) throws SQLException {
        String changes =
                names.stream().skip(1).map(name -> name + " = excluded." + name).collect(Collectors.joining(", "));
        Database.execute(
                connection,
                "insert into %s (%s) select %s order by 1 on conflict (%s) do update set %s"
                        .formatted(
                                table, String.join(", ", names), String.join(", ", expressions), names.get(0), changes),
                arrays.toArray());
    }
}
