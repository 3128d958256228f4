package dev.twinbook.replication.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.schemas.json.Json;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Rows in the binary format of PostgreSQL's COPY. */
final class CopyRows {
    private static final byte[] HEADER =
            Arrays.copyOf(new byte[] {'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n'}, 19);
    private static final byte[] TRAILER = {-1, -1};
    private static final long MILLIS_AT_2000 =
            Instant.parse("2000-01-01T00:00:00Z").toEpochMilli();
    private static final byte JSONB_VERSION = 1;
    private static final int CHUNK_BYTES = 1 << 16;

    private ByteBuffer bytes = ByteBuffer.allocate(192);

    /** Sends groups of rows to a table, in the order given. */
    static void copy(Connection connection, String target, Collection<CopyRows> groups) throws SQLException {
        CopyIn copy = connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("copy " + target + " from stdin (format binary)");
        try {
            ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES).put(HEADER);
            for (CopyRows group : groups) {
                int size = group.bytes.position();
                for (int sent = 0; sent < size; ) {
                    int length = Math.min(size - sent, chunk.remaining());
                    chunk.put(group.bytes.array(), sent, length);
                    sent += length;
                    if (!chunk.hasRemaining()) {
                        copy.writeToCopy(chunk.array(), 0, CHUNK_BYTES);
                        chunk.clear();
                    }
                }
            }
            copy.writeToCopy(chunk.array(), 0, chunk.position());
            copy.writeToCopy(TRAILER, 0, TRAILER.length);
            copy.endCopy();
        } catch (SQLException e) {
            // A connection that is stuck in a COPY would block whoever used it next.
            connection.abort(Runnable::run);
            throw e;
        }
    }

    int size() {
        return bytes.position();
    }

    boolean isEmpty() {
        return bytes.position() == 0;
    }

    /** Empties it. The rows can be read from the result until the next one is added. */
    ByteBuffer take() {
        ByteBuffer rows = bytes.duplicate().flip();
        bytes.clear();
        return rows;
    }

    void startRow(int columns) {
        room(Short.BYTES).putShort((short) columns);
    }

    void add(@Nullable Object value) {
        if (value == null) {
            room(Integer.BYTES).putInt(-1);
        } else if (value instanceof String text) {
            byte[] utf8 = text.getBytes(UTF_8);
            field(utf8.length).put(utf8);
        } else if (value instanceof Long number) {
            field(Long.BYTES).putLong(number);
        } else if (value instanceof Instant time) {
            field(Long.BYTES).putLong((time.toEpochMilli() - MILLIS_AT_2000) * 1_000);
        } else if (value instanceof Boolean flag) {
            field(1).put((byte) (flag ? 1 : 0));
        } else {
            byte[] json = Json.write(value).getBytes(UTF_8);
            field(1 + json.length).put(JSONB_VERSION).put(json);
        }
    }

    private ByteBuffer field(int length) {
        return room(Integer.BYTES + length).putInt(length);
    }

    private ByteBuffer room(int length) {
        if (bytes.remaining() < length) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + length).put(bytes.flip());
        }
        return bytes;
    }
}
