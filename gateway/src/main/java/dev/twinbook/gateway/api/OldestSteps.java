package dev.twinbook.gateway.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.twinbook.gateway.http.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Picks one page, oldest first, from steps that come in any order. For one thread. */
final class OldestSteps {
    /**
     * @param total the steps of the Sets that answered, on all pages
     * @param unanswered the Sets that may have more
     */
    record Page(List<StepView> steps, @JsonInclude @Nullable String next, long total, Set<String> unanswered) {}

    private record Position(long openedMillis, String step) {
        static final Comparator<Position> OLDEST_FIRST =
                Comparator.comparingLong(Position::openedMillis).thenComparing(Position::step);

        static Position parse(String cursor) {
            if (!cursor.matches("[0-9]{1,18}-[0-9a-f]+")) {
                throw new Problem(400, "cursor must be the next of an earlier page");
            }
            int dash = cursor.indexOf('-');
            return new Position(Long.parseLong(cursor.substring(0, dash)), cursor.substring(dash + 1));
        }

        String cursor() {
            return openedMillis + "-" + step;
        }
    }

    private final NavigableMap<Position, StepView> kept = new TreeMap<>(Position.OLDEST_FIRST);
    private final Set<String> unanswered = new TreeSet<>();
    private final @Nullable Position after;
    private final int limit;
    private long total;
    private boolean hasMore;

    OldestSteps(@Nullable String cursor, int limit) {
        this.after = cursor == null ? null : Position.parse(cursor);
        this.limit = limit;
    }

    void add(StepView step) {
        total++;
        Position position = new Position(step.openedAt().toEpochMilli(), step.step());
        if (after == null || Position.OLDEST_FIRST.compare(position, after) > 0) {
            kept.put(position, step);
        }
        if (kept.size() > limit) {
            kept.pollLastEntry();
            hasMore = true;
        }
    }

    void markUnanswered(String set) {
        unanswered.add(set);
    }

    Page page() {
        return new Page(List.copyOf(kept.values()), hasMore ? kept.lastKey().cursor() : null, total, unanswered);
    }
}
