package dev.twinbook.projections.sql;

import dev.twinbook.schemas.avro.RecordCodec;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Entry;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import net.jpountz.lz4.LZ4CompressorWithLength;
import net.jpountz.lz4.LZ4DecompressorWithLength;
import net.jpountz.lz4.LZ4Factory;

/** Consecutive transactions of one Set, which are stored as one row. */
public final class TransactionBlock {
    /** Small enough that a lookup decodes little, and that a row of plain transfers fits a page. */
    private static final int MAX_TRANSACTIONS = 64;

    private static final int MAX_BYTES = 32 << 10;
    private static final int MAX_AMOUNTS = 512;

    private static final RecordCodec<Transaction> CODEC = new RecordCodec<>(
            Transaction.class,
            Schemas.load(Transaction.class, "Transaction.avsc", Schemas.partOf(Schemas.EVENT, "entries")));
    // The audit compares the bytes, so every machine must use the same compressor.
    private static final LZ4CompressorWithLength COMPRESSOR =
            new LZ4CompressorWithLength(LZ4Factory.safeInstance().fastCompressor());
    private static final LZ4DecompressorWithLength DECOMPRESSOR =
            new LZ4DecompressorWithLength(LZ4Factory.safeInstance().safeDecompressor());

    final Transaction first;
    final Set<Term> terms = new HashSet<>();
    long lastSeq;
    private final List<byte[]> encoded = new ArrayList<>(MAX_TRANSACTIONS);
    private final Set<Integer> amounts = new LinkedHashSet<>();
    private int bytes;

    TransactionBlock(Transaction first) {
        this.first = first;
    }

    void add(Transaction transaction) {
        byte[] one = CODEC.encode(transaction);
        encoded.add(one);
        bytes += Integer.BYTES + one.length;
        lastSeq = transaction.seq();
        for (Entry entry : transaction.entries()) {
            amounts.add(Long.hashCode(Math.abs(entry.amount())));
        }
    }

    boolean isFull() {
        return encoded.size() >= MAX_TRANSACTIONS || bytes >= MAX_BYTES;
    }

    /** Empty if there are too many for an index entry: such a block may hold any amount. */
    byte[] amounts() {
        if (amounts.size() > MAX_AMOUNTS) {
            return new byte[0];
        }
        ByteBuffer all = ByteBuffer.allocate(Integer.BYTES * amounts.size());
        amounts.forEach(all::putInt);
        return all.array();
    }

    /** The bytes that the column of amounts holds if some entry of the block has this amount. */
    public static byte[] amountMarker(long amount) {
        return ByteBuffer.allocate(Integer.BYTES).putInt(Long.hashCode(amount)).array();
    }

    byte[] pack() {
        ByteBuffer plain = ByteBuffer.allocate(bytes);
        encoded.forEach(one -> plain.putInt(one.length).put(one));
        return COMPRESSOR.compress(plain.array());
    }

    /** Reads the column {@code transactions}, oldest first. */
    public static List<Transaction> unpack(byte[] packed) {
        byte[] plain = DECOMPRESSOR.decompress(packed);
        List<Transaction> transactions = new ArrayList<>(MAX_TRANSACTIONS);
        for (ByteBuffer in = ByteBuffer.wrap(plain); in.hasRemaining(); ) {
            int length = in.getInt();
            transactions.add(CODEC.decode(plain, in.position(), length));
            in.position(in.position() + length);
        }
        return transactions;
    }
}
