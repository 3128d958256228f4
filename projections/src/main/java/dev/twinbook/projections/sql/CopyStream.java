package dev.twinbook.projections.sql;

import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** One binary COPY into a table. */
final class CopyStream {

    /** Encoded rows. */
    interface Rows {
        void sendTo(CopyStream stream) throws SQLException;
    }

    private static final byte[] HEADER =
            Arrays.copyOf(new byte[] {'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n'}, 19);
    private static final byte[] TRAILER = {-1, -1};
    private static final int CHUNK_BYTES = 1 << 16;

    private final CopyIn copy;
    private final ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES).put(HEADER);

    private CopyStream(CopyIn copy) {
        this.copy = copy;
    }

    static void send(Connection connection, String table, List<String> columns, Rows rows) throws SQLException {
        CopyStream stream = new CopyStream(connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("copy %s (%s) from stdin (format binary)".formatted(table, String.join(", ", columns))));
        try {
            rows.sendTo(stream);
            stream.write(TRAILER, 0, TRAILER.length);
            stream.flush();
            stream.copy.endCopy();
        } catch (SQLException e) {
            // A connection that is stuck in a COPY would block whoever used it next.
            connection.abort(Runnable::run);
            throw e;
        }
    }

    void write(byte[] bytes, int from, int to) throws SQLException {
        for (int at = from; at < to; ) {
            if (!chunk.hasRemaining()) {
                flush();
            }
            int length = Math.min(to - at, chunk.remaining());
            chunk.put(bytes, at, length);
            at += length;
        }
    }

    private void flush() throws SQLException {
        copy.writeToCopy(chunk.array(), 0, chunk.position());
        chunk.clear();
    }
}
