package dev.twinbook.projections.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/**
 * A table's new rows, sent in the order of a key and then of their coming. An index takes keys that come in order in half
 * the time. The bytes wait in a few large pages, as an array for each row would keep the garbage collector busy.
 */
final class SortedRows implements CopyStream.Rows {
    /** @param keyStart most comparisons end here, without a trip to memory for the key */
    private record Row(long keyStart, String key, CopyRows page, int from, int to) implements Comparable<Row> {
        @Override
        public int compareTo(Row other) {
            return keyStart != other.keyStart
                    ? Long.compareUnsigned(keyStart, other.keyStart)
                    : key.compareTo(other.key);
        }
    }

    private static final int PAGE_BYTES = 256 << 10;
    /** A longer row makes its page grow. */
    private static final int LONG_ROW_BYTES = 16 << 10;

    private final List<Row> rows = new ArrayList<>();
    private CopyRows page = new CopyRows();

    /** @return the size of the row */
    int add(String key, Consumer<CopyRows> encoder) {
        if (page.size() > PAGE_BYTES - LONG_ROW_BYTES) {
            page = new CopyRows(PAGE_BYTES);
        }
        int from = page.size();
        encoder.accept(page);
        long keyStart =
                ByteBuffer.wrap(Arrays.copyOf(key.getBytes(UTF_8), Long.BYTES)).getLong();
        rows.add(new Row(keyStart, key, page, from, page.size()));
        return page.size() - from;
    }

    @Override
    public void sendTo(CopyStream stream) throws SQLException {
        Collections.sort(rows);
        for (Row row : rows) {
            row.page().sendTo(stream, row.from(), row.to());
        }
    }
}
