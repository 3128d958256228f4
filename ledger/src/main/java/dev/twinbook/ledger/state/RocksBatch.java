package dev.twinbook.ledger.state;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.rocksdb.WriteBatch;

/** Lays changes out in the serialised form of a RocksDB write batch, since a native call for each costs more than storing it. */
final class RocksBatch implements Changes.Visitor {
    private static final byte DELETION = 0;
    private static final byte VALUE = 1;

    /** A sequence number, which RocksDB fills in, and the count. */
    private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;

    private final ByteBuffer out;

    /** A change's type and lengths take no more room here than they do where it lies. */
    RocksBatch(List<Changes> all) {
        out = ByteBuffer.allocate(
                        HEADER_BYTES + all.stream().mapToInt(Changes::bytes).sum())
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(0)
                .putInt(all.stream().mapToInt(Changes::size).sum());
    }

    @Override
    public void visit(byte[] bytes, int at, int keyLength, int valueLength) {
        out.put(valueLength == Changes.REMOVED ? DELETION : VALUE);
        slice(bytes, at, keyLength);
        if (valueLength != Changes.REMOVED) {
            slice(bytes, at + keyLength, valueLength);
        }
    }

    private void slice(byte[] bytes, int at, int length) {
        int rest = length;
        for (; rest > 0x7f; rest >>>= 7) {
            out.put((byte) (rest | 0x80));
        }
        out.put((byte) rest).put(bytes, at, length);
    }

    WriteBatch finish() {
        return new WriteBatch(Arrays.copyOf(out.array(), out.position()));
    }
}
