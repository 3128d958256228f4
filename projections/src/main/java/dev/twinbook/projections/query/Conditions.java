package dev.twinbook.projections.query;

import static java.util.Objects.requireNonNull;

import dev.twinbook.runtime.database.Database;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The conditions of a statement, joined by "and". Users' text only ever goes into the parameters. */
final class Conditions {
    private static final String AFTER_ALL = Character.toString(Character.MAX_CODE_POINT);

    private final List<String> conditions = new ArrayList<>(List.of("true"));
    private final List<Object> parameters = new ArrayList<>();

    /** Adds nothing if a value is null, as that is a filter which was not given. */
    Conditions and(String condition, @Nullable Object... values) {
        if (Arrays.stream(values).allMatch(Objects::nonNull)) {
            conditions.add("(" + condition + ")");
            Arrays.stream(values).forEach(value -> parameters.add(requireNonNull(value)));
        }
        return this;
    }

    /** One of the columns must start with one of the prefixes, if there are any. */
    Conditions startingWith(List<String> prefixes, String... columns) {
        return startingWith(prefixes, List.of(columns), List.of());
    }

    /** @param lists further columns, each a JSON list of names or null */
    Conditions startingWith(List<String> prefixes, List<String> columns, List<String> lists) {
        List<String> ranges = new ArrayList<>();
        List<Object> bounds = new ArrayList<>();
        for (String column : columns) {
            for (String prefix : prefixes) {
                ranges.add("%1$s >= ? and %1$s < ?".formatted(column));
                bounds.addAll(List.of(prefix, prefix + AFTER_ALL));
            }
        }
        for (String list : lists) {
            for (String prefix : prefixes) {
                ranges.add(
                        "(%1$s is not null and exists (select from jsonb_array_elements_text(%1$s) item where starts_with(item, ?)))"
                                .formatted(list));
                bounds.add(prefix);
            }
        }
        return ranges.isEmpty() ? this : and(String.join(" or ", ranges), bounds.toArray());
    }

    /** @param sql with a {@code %s} for the conditions, and no parameters of its own */
    <T> List<T> query(Database database, String sql, Database.RowMapper<T> reader) {
        return database.query(sql.replace("%s", String.join(" and ", conditions)), reader, parameters.toArray());
    }
}
