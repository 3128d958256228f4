package dev.twinbook.schemas.event;

import dev.twinbook.schemas.Sha256;
import java.time.Instant;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** One version of a document. Only the log and the SQL archive always have its content. */
public record Document(
        String document,
        long version,
        String contentType,
        long size,
        String sha256,
        long seq,
        Instant time,
        @Nullable String content) {
    /** Content of more bytes than this stays out of Kafka, and gives way to payments. */
    public static final int LARGE_BYTES = 64 << 10;

    public static String hash(byte[] content) {
        return HexFormat.of().formatHex(Sha256.of(content));
    }

    public boolean has(byte[] bytes) {
        return bytes.length == size && hash(bytes).equals(sha256);
    }

    public Document withoutContent() {
        return new Document(document, version, contentType, size, sha256, seq, time, null);
    }
}
