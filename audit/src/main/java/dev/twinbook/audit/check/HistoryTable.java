package dev.twinbook.audit.check;

import static java.util.Objects.requireNonNull;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.replay.EventRows;
import dev.twinbook.projections.sql.DaySums;
import dev.twinbook.projections.sql.KeptMonths;
import dev.twinbook.projections.sql.ReadTable;
import dev.twinbook.projections.sql.ReadTables;
import dev.twinbook.projections.sql.RowSums;
import dev.twinbook.projections.sql.TableAccess;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks one Set's rows in a table that has rows for events. Sums show where to look; only those rows are compared. */
final class HistoryTable<T> {
    private static final int STRETCHES_TOGETHER = 32;

    private final AuditRun run;
    private final String set;
    private final ReadTable<T> table;
    private final String nameColumn;
    private final Function<Event, List<T>> things;
    private final RowSums<T> sums;
    private final TableAccess access;
    private final KeptMonths kept;
    private boolean wasReadWhole;

    HistoryTable(AuditRun run, String set, EventRows<T> rows, KeptMonths kept) {
        this.kept = kept;
        this.run = run;
        this.set = set;
        table = rows.table();
        nameColumn = rows.nameColumn();
        things = event -> !rows.table().isMonthly() || kept.has(event.time())
                ? rows.things().apply(event)
                : List.of();
        sums = new RowSums<>(table);
        access = new TableAccess(run.site.database(), set);
    }

    void expect(Event event) {
        for (T thing : things.apply(event)) {
            sums.expect(thing);
        }
    }

    /**
     * Another thread may call this while events are expected.
     *
     * @param seq the last event that is expected
     */
    void readStored(long seq) {
        List<String> ranges = TableAccess.pageRanges(run.site.database(), table);
        for (int done = 0; done < ranges.size(); done++) {
            String range = ranges.get(done);
            boolean inPlace = access.snapshot((connection, checkpoint) -> {
                long position = checkpoint.orElse(Checkpoint.START).seq();
                sums.addStored(
                        connection,
                        "%s and %s and %s and (seq <= %d or seq > %d)"
                                .formatted(range, ofThisSet(), kept.holds(table), seq, position));
                return position >= seq && kept.equals(KeptMonths.read(connection));
            });
            if (!inPlace) {
                run.stood(set, SqlView.COPY, 0, seq, "it is being filled anew, or a month was dropped or rebuilt");
                return;
            }
            run.progress.at("reading the pages of " + table.name() + " for " + set, done, ranges.size());
        }
        wasReadWhole = true;
    }

    void compare() {
        List<Long> uneven = wasReadWhole ? sums.unevenStretches() : List.of();
        for (int from = 0; from < uneven.size(); from += STRETCHES_TOGETHER) {
            examine(uneven.subList(from, Math.min(uneven.size(), from + STRETCHES_TOGETHER)));
            run.progress.at("comparing rows of " + table.name(), from, uneven.size());
        }
    }

    /** A row of an unknown Set is checked with the first Set's rows. COPY takes no parameters. */
    private String ofThisSet() {
        String named = "set_name = '" + set.replace("'", "''") + "'";
        return set.equals(run.site.sets().first())
                ? "(" + named + " or set_name not in (select set_name from books.positions))"
                : named;
    }

    private record Stored(Optional<Checkpoint> checkpoint, List<List<@Nullable Object>> rows) {}

    private void examine(List<Long> stretches) {
        Stored stored = access.snapshot((connection, checkpoint) -> new Stored(
                kept.equals(KeptMonths.read(connection)) ? checkpoint : Optional.empty(),
                TableAccess.rows(
                        connection,
                        table,
                        ofThisSet() + " and " + kept.holds(table) + " and seq / ? = any(?)",
                        RowSums.STRETCH,
                        stretches.toArray(Long[]::new))));
        Checkpoint checkpoint = stored.checkpoint()
                .filter(found -> run.site.books().checkpoints().contains(set, found))
                .orElse(null);
        if (checkpoint == null) {
            return;
        }

        // By the seq and the name that they are about.
        Map<RowKey, List<List<?>>> surplus = new TreeMap<>();
        Map<RowKey, List<List<?>>> lacking = new TreeMap<>();
        stored.rows().forEach(row -> add(surplus, row));
        LongStream due = stretches.stream()
                .flatMapToLong(stretch -> LongStream.range(stretch * RowSums.STRETCH, (stretch + 1) * RowSums.STRETCH));
        thingsOf(due, checkpoint).map(table::row).forEach(row -> {
            List<List<?>> candidates = surplus.get(key(row));
            if (candidates == null || !candidates.remove(row)) {
                add(lacking, row);
            }
        });
        surplus.values().removeIf(List::isEmpty);
        List<RowKey> keys = Stream.concat(surplus.keySet().stream(), lacking.keySet().stream())
                .distinct()
                .sorted()
                .toList();
        run.found(
                keys.stream()
                        .map(key -> finding(key, surplus.get(key), lacking.get(key)))
                        .toList(),
                () -> repair(keys.stream().map(RowKey::seq).toList(), checkpoint));
    }

    /** Read from the log one event at a time, as each may hold a large document. */
    private Stream<T> thingsOf(LongStream seqs, Checkpoint upTo) {
        EventsBySeq events = new EventsBySeq(run.site.log(), set);
        return seqs.filter(seq -> seq >= 1 && seq <= upTo.seq())
                .boxed()
                .flatMap(seq -> things.apply(Schemas.EVENTS.decode(events.encoded(seq))).stream());
    }

    /** Rows beyond the checkpoint were extra, but only until the table gets that far. */
    private List<Boolean> repair(List<Long> seqs, Checkpoint seen) {
        return access.exclusively((connection, now) -> {
            boolean sameMonths = kept.equals(KeptMonths.read(connection));
            Predicate<Long> safe = seq -> sameMonths
                    && CheckpointCheck.hasPassed(now, seen)
                    && (seq <= seen.seq() || seq > now.orElseThrow().seq());
            List<Long> replaced = seqs.stream().filter(safe).distinct().toList();
            Iterable<T> right = () ->
                    thingsOf(replaced.stream().mapToLong(seq -> seq), seen).iterator();
            TableAccess.replace(connection, table, right, ofThisSet() + " and seq = any(?)", (Object)
                    replaced.toArray(Long[]::new));
            if (table.equals(ReadTables.ENTRIES)) {
                DaySums.clear(connection, set);
            }
            return seqs.stream().map(safe::test).toList();
        });
    }

    private record RowKey(long seq, String name) implements Comparable<RowKey> {
        @Override
        public int compareTo(RowKey other) {
            return seq != other.seq ? Long.compare(seq, other.seq) : name.compareTo(other.name);
        }
    }

    private void add(Map<RowKey, List<List<?>>> rows, List<?> row) {
        rows.computeIfAbsent(key(row), key -> new ArrayList<>()).add(row);
    }

    private RowKey key(List<?> row) {
        Map<String, @Nullable Object> columns = SqlView.named(table, row);
        return new RowKey((Long) requireNonNull(columns.get("seq")), String.valueOf(columns.get(nameColumn)));
    }

    private Finding finding(RowKey key, @Nullable List<List<?>> found, @Nullable List<List<?>> expected) {
        return new Finding(
                Finding.Store.SQL,
                SqlView.COPY,
                set,
                Finding.Kind.of(found, expected),
                "the row of %s at seq %d in %s".formatted(key.name(), key.seq(), table.name()),
                show(found),
                show(expected),
                false);
    }

    private @Nullable String show(@Nullable List<List<?>> rows) {
        return rows == null
                ? null
                : rows.stream()
                        .map(row -> Json.write(SqlView.named(table, row)))
                        .collect(Collectors.joining(" "));
    }
}
