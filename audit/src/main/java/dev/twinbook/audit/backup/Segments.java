package dev.twinbook.audit.backup;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Hash;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A segment's bytes: one Zstandard stream of a count and then each batch's columns, with numbers big-endian. */
final class Segments {
    private static final int HASH_BYTES = 32;
    private static final int HEADER_BYTES = 2 * Integer.BYTES + 5 * Long.BYTES + 2 * HASH_BYTES;

    private Segments() {}

    /** Before compression. */
    static int size(Batch batch) {
        return HEADER_BYTES + batch.payload().length;
    }

    static byte[] encode(List<Batch> batches) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new ZstdOutputStream(bytes)))) {
            out.writeInt(batches.size());
            for (Batch batch : batches) {
                out.writeInt(batch.format());
                out.writeLong(batch.generation());
                out.writeLong(batch.firstSeq());
                out.writeLong(batch.lastSeq());
                out.writeLong(batch.epoch());
                out.writeLong(batch.time().toEpochMilli());
                out.write(batch.previousHash().bytes());
                out.write(batch.hash().bytes());
                out.writeInt(batch.payload().length);
                out.write(batch.payload());
            }
        }
        return bytes.toByteArray();
    }

    static List<Batch> decode(String set, byte[] bytes) throws IOException {
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(new ZstdInputStream(new ByteArrayInputStream(bytes))))) {
            List<Batch> batches = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                batches.add(new Batch(
                        set,
                        in.readInt(),
                        in.readLong(),
                        in.readLong(),
                        in.readLong(),
                        in.readLong(),
                        Instant.ofEpochMilli(in.readLong()),
                        Hash.of(in.readNBytes(HASH_BYTES)),
                        Hash.of(in.readNBytes(HASH_BYTES)),
                        payload(in)));
            }
            return batches;
        }
    }

    private static byte[] payload(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 0) {
            throw new IOException("a batch has a negative length");
        }
        return in.readNBytes(length);
    }
}
