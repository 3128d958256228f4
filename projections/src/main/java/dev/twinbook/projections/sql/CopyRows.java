package dev.twinbook.projections.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.schemas.json.Json;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Rows in the binary format of PostgreSQL's COPY. */
final class CopyRows implements CopyStream.Rows {
    private static final long MILLIS_AT_2000 =
            Instant.parse("2000-01-01T00:00:00Z").toEpochMilli();
    private static final long DAYS_AT_2000 = LocalDate.of(2000, 1, 1).toEpochDay();
    private static final byte JSONB_VERSION = 1;

    private ByteBuffer bytes;

    CopyRows() {
        this(256);
    }

    CopyRows(int capacity) {
        bytes = ByteBuffer.allocate(capacity);
    }

    @Override
    public void sendTo(CopyStream stream) throws SQLException {
        sendTo(stream, 0, size());
    }

    void sendTo(CopyStream stream, int from, int to) throws SQLException {
        stream.write(bytes.array(), from, to);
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
            addNulls(1);
        } else if (value instanceof String text) {
            addText(text);
        } else if (value instanceof Long number) {
            addLong(number);
        } else if (value instanceof Instant time) {
            addTime(time);
        } else if (value instanceof LocalDate day) {
            field(Integer.BYTES).putInt(Math.toIntExact(day.toEpochDay() - DAYS_AT_2000));
        } else if (value instanceof byte[] binary) {
            field(binary.length).put(binary);
        } else if (value instanceof Boolean flag) {
            field(1).put((byte) (flag ? 1 : 0));
        } else {
            byte[] json = Json.write(value).getBytes(UTF_8);
            field(1 + json.length).put(JSONB_VERSION).put(json);
        }
    }

    void addNulls(int count) {
        for (int i = 0; i < count; i++) {
            room(Integer.BYTES).putInt(-1);
        }
    }

    void addText(@Nullable String text) {
        if (text == null) {
            addNulls(1);
        } else {
            byte[] utf8 = text.getBytes(UTF_8);
            field(utf8.length).put(utf8);
        }
    }

    void addLong(long number) {
        field(Long.BYTES).putLong(number);
    }

    void addTime(Instant time) {
        addLong((time.toEpochMilli() - MILLIS_AT_2000) * 1_000);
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
