package dev.twinbook.projections.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A table's new rows, sent in the order of a key and then of their coming. They wait in a few large pages, as an object
 * for each would keep the garbage collector busy.
 */
final class SortedRows<T> implements CopyStream.Rows {
    /** The rows of one key, each linked to the next. */
    private static final class Chain implements Comparable<Chain> {
        final String key;
        // Most comparisons end here, without a trip to memory for the key.
        final long keyStart;
        final int first;
        int last;

        Chain(String key, int first) {
            this.key = key;
            this.first = first;
            this.last = first;
            keyStart = ByteBuffer.wrap(Arrays.copyOf(key.getBytes(UTF_8), Long.BYTES))
                    .getLong();
        }

        @Override
        public int compareTo(Chain other) {
            return keyStart != other.keyStart
                    ? Long.compareUnsigned(keyStart, other.keyStart)
                    : key.compareTo(other.key);
        }
    }

    private static final int PAGE_BYTES = 2 << 20;

    /** Only a document's row is longer, and makes its page grow. */
    private static final int LONG_ROW_BYTES = 128 << 10;

    // A row is four numbers.
    private static final int PAGE = 0;
    private static final int FROM = 1;
    private static final int TO = 2;
    private static final int NEXT = 3;
    private static final int NUMBERS = 4;

    private final ReadTable<T> table;
    private final List<CopyRows> pages = new ArrayList<>(List.of(new CopyRows()));
    private final Map<String, Chain> chains = new HashMap<>();
    private int[] rows = new int[NUMBERS];
    private int end;

    SortedRows(ReadTable<T> table) {
        this.table = table;
    }

    /** For a table whose rows are best left in their order. */
    void add(T thing) {
        add("", thing);
    }

    /** @return the size of the row */
    int add(String key, T thing) {
        if (pages.get(pages.size() - 1).size() > PAGE_BYTES - LONG_ROW_BYTES) {
            pages.add(new CopyRows(PAGE_BYTES));
        }
        if (end == rows.length) {
            rows = Arrays.copyOf(rows, 2 * end);
        }
        CopyRows page = pages.get(pages.size() - 1);
        rows[end + PAGE] = pages.size() - 1;
        int from = page.size();
        rows[end + FROM] = from;
        table.encode(thing, page);
        rows[end + TO] = page.size();
        Chain chain = chains.get(key);
        if (chain == null) {
            chains.put(key, new Chain(key, end));
        } else {
            rows[chain.last + NEXT] = end;
            chain.last = end;
        }
        end += NUMBERS;
        return page.size() - from;
    }

    @Override
    public boolean isEmpty() {
        return end == 0;
    }

    @Override
    public void sendTo(CopyStream stream) throws SQLException {
        List<Chain> sorted = new ArrayList<>(chains.values());
        Collections.sort(sorted);
        for (Chain chain : sorted) {
            int row = chain.first;
            do {
                pages.get(rows[row + PAGE]).sendTo(stream, rows[row + FROM], rows[row + TO]);
                row = rows[row + NEXT];
            } while (row != 0);
        }
    }
}
