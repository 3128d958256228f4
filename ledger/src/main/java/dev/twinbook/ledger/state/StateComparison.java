package dev.twinbook.ledger.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compares every table of two saved states, a page at a time. */
public final class StateComparison {
    /** A key whose values differ. A side that lacks it is null. */
    public record Difference(
            Class<?> type,
            String key,
            @Nullable Object found,
            @Nullable Object expected) {}

    private record Row(byte[] key, byte[] value) {}

    public static final int PAGE = 10_000;

    /** Before the first table's letter, and after the checkpoint's key. */
    private static final byte[] FIRST = {'A'};

    private StateComparison() {}

    /**
     * @param cursor null for the first page
     * @return the next page's cursor, or null after the last
     */
    public static @Nullable String comparePage(
            StoredState found, StoredState expected, @Nullable String cursor, Consumer<Difference> differences) {
        byte[] next = cursor == null ? FIRST : cursor.getBytes(UTF_8);
        Deque<Row> due = new ArrayDeque<>();
        expected.rocks.scan(next, RocksStore.END, (key, value) -> due.add(new Row(key, value)) && due.size() <= PAGE);
        boolean more = due.size() > PAGE;
        byte[] end = more ? due.removeLast().key() : RocksStore.END;
        found.rocks.scan(next, end, (key, value) -> {
            while (!due.isEmpty() && Arrays.compareUnsigned(due.getFirst().key(), key) < 0) {
                Row lacking = due.removeFirst();
                compare(lacking.key(), null, lacking.value(), differences);
            }
            boolean known = !due.isEmpty() && Arrays.equals(due.getFirst().key(), key);
            compare(key, value, known ? due.removeFirst().value() : null, differences);
            return true;
        });
        due.forEach(lacking -> compare(lacking.key(), null, lacking.value(), differences));
        return more ? new String(end, UTF_8) : null;
    }

    private static void compare(
            byte[] key, byte @Nullable [] found, byte @Nullable [] expected, Consumer<Difference> differences) {
        if (Arrays.equals(found, expected)) {
            return;
        }
        for (TableStorage<?> layout : TableStorage.ALL) {
            // Equal values can differ in their bytes, as a map's order is not fixed.
            if (layout.table().letter() == key[0] && !Objects.equals(decode(layout, found), decode(layout, expected))) {
                differences.accept(new Difference(
                        layout.table().type(),
                        new String(key, 1, key.length - 1, UTF_8),
                        decode(layout, found),
                        decode(layout, expected)));
            }
        }
    }

    private static @Nullable Object decode(TableStorage<?> layout, byte @Nullable [] value) {
        return value == null ? null : layout.codec().decode(value);
    }
}
