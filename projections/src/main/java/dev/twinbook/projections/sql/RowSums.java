package dev.twinbook.projections.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.schemas.json.Json;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/**
 * Finds the stretches of seqs in which a table's rows are not those expected, in one scan and in any order, so the table
 * needs no index by seq. Each stretch has a sum of the expected rows' hashes, and one of the stored rows'. One thread
 * may add to the first while another adds to the second.
 */
public final class RowSums<T> {
    /** How many seqs a stretch has. A row is in the stretch {@code seq / STRETCH}. */
    public static final int STRETCH = 1_024;

    private static final XXHash64 HASH = XXHashFactory.fastestJavaInstance().hash64();
    private static final int COPY_HEADER_BYTES = 19;

    private final ReadTable<T> table;
    private final int seqColumn;
    private final int jsonColumn;
    private final long seed = ThreadLocalRandom.current().nextLong();
    private final Map<Long, long[]> expected = new HashMap<>();
    private final Map<Long, long[]> stored = new HashMap<>();
    private final CopyRows scratch = new CopyRows();

    public RowSums(ReadTable<T> table) {
        this.table = table;
        seqColumn = table.columnNames().indexOf("seq");
        jsonColumn = table.columnNames().indexOf("metadata");
    }

    public void expect(T thing) {
        table.encodeChecked(thing, scratch);
        count(scratch.take(), expected);
    }

    public void addStored(Connection connection, String condition) throws SQLException {
        CopyOut copy = connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyOut("copy (%s where %s) to stdout (format binary)".formatted(table.selectStored(), condition));
        try {
            long messages = 0;
            // Each message is one row, the first with the header before it; the last is the trailer.
            for (byte[] message = copy.readFromCopy(); message != null; message = copy.readFromCopy()) {
                ByteBuffer row = ByteBuffer.wrap(message).position(messages == 0 ? COPY_HEADER_BYTES : 0);
                if (row.remaining() > Short.BYTES) {
                    count(row, stored);
                }
                messages++;
            }
        } finally {
            if (copy.isActive()) {
                connection.abort(Runnable::run);
            }
        }
    }

    private void count(ByteBuffer row, Map<Long, long[]> sums) {
        int unhashed = row.position();
        long hash = seed;
        long seq = 0;
        int columns = row.getShort();
        for (int column = 0; column < columns; column++) {
            int length = row.getInt();
            int start = row.position();
            if (column == seqColumn) {
                seq = row.getLong(start);
            } else if (column == jsonColumn && length > 0) {
                byte[] json =
                        canonical(UTF_8.decode(row.slice(start + 1, length - 1)).toString());
                hash = HASH.hash(
                        json, 0, json.length, HASH.hash(row, unhashed, start - Integer.BYTES - unhashed, hash));
                unhashed = start + length;
            }
            row.position(start + Math.max(0, length));
        }
        if (row.position() > unhashed) {
            hash = HASH.hash(row, unhashed, row.position() - unhashed, hash);
        }
        sums.computeIfAbsent(seq / STRETCH, stretch -> new long[1])[0] += hash;
    }

    /** PostgreSQL orders and spaces JSON in its own way. */
    private static byte[] canonical(String json) {
        Object value = Json.read(json, Object.class);
        return Json.write(value instanceof Map<?, ?> map ? new TreeMap<Object, Object>(map) : value)
                .getBytes(UTF_8);
    }

    /** In order. */
    public List<Long> unevenStretches() {
        return Stream.concat(expected.keySet().stream(), stored.keySet().stream())
                .distinct()
                .filter(stretch -> !Arrays.equals(expected.get(stretch), stored.get(stretch)))
                .sorted()
                .toList();
    }
}
