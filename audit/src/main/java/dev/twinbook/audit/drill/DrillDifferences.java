package dev.twinbook.audit.drill;

import dev.twinbook.schemas.json.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts every difference, and keeps the first. Threads may share it. */
final class DrillDifferences {
    private static final int MAX_LISTED = 100;

    final List<DrillReport.Difference> listed = new ArrayList<>();
    long count;

    synchronized void add(String set, String store, String subject, @Nullable Object expected, @Nullable Object found) {
        if (count++ < MAX_LISTED) {
            listed.add(new DrillReport.Difference(set, store, subject, text(expected), text(found)));
        }
    }

    private static @Nullable String text(@Nullable Object value) {
        return value == null ? null : value instanceof String text ? text : Json.write(value);
    }
}
