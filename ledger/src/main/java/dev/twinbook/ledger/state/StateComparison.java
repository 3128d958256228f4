package dev.twinbook.ledger.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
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
        byte[] next = comparePage(
                found, expected, cursor == null ? FIRST : cursor.getBytes(UTF_8), RocksStore.END, differences);
        return next == null ? null : new String(next, UTF_8);
    }

    /** Whether two states are equal in all tables but one. */
    static boolean agreeOutside(TableStorage<?> left, StoredState found, StoredState expected, Runnable afterPage) {
        return agree(found, expected, FIRST, left.firstKey(), afterPage)
                && agree(found, expected, left.endKey(), RocksStore.END, afterPage);
    }

    private static boolean agree(StoredState found, StoredState expected, byte[] from, byte[] to, Runnable afterPage) {
        AtomicBoolean differs = new AtomicBoolean();
        for (byte[] next = from; next != null && !differs.get(); afterPage.run()) {
            next = comparePage(found, expected, next, to, difference -> differs.set(true));
        }
        return !differs.get();
    }

    private static byte @Nullable [] comparePage(
            StoredState found, StoredState expected, byte[] next, byte[] to, Consumer<Difference> differences) {
        Deque<Row> due = new ArrayDeque<>();
        expected.rocks.scan(next, to, (key, value) -> due.add(new Row(key, value)) && due.size() <= PAGE);
        boolean more = due.size() > PAGE;
        byte[] end = more ? due.removeLast().key() : to;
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
        return more ? end : null;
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
