package dev.twinbook.ledger.state;

import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One table's changes, as a hash table over one array of bytes. As objects, each would be copied by the garbage collector
 * before it was saved.
 */
final class PackedChanges {

    /** In place of the length of a value. */
    private static final int REMOVED = -1;

    /** The lengths of the key and of the value. */
    private static final int HEAD_BYTES = 2 * Integer.BYTES;

    private final int expected;
    private final int expectedBytes;
    private ByteBuffer bytes = ByteBuffer.allocate(0);

    /** A slot is 0 if free. Otherwise its high half is from a key's hash, and its low half is the key's offset in the bytes. */
    private long[] slots = new long[1];

    private int size;

    PackedChanges() {
        this(0, 0);
    }

    private PackedChanges(int expected, int expectedBytes) {
        this.expected = expected;
        this.expectedBytes = expectedBytes;
    }

    /** An empty table that, at its first change, reserves as much room as this table took. */
    PackedChanges next() {
        return new PackedChanges(size, bytes.position());
    }

    int size() {
        return size;
    }

    int bytes() {
        return bytes.position();
    }

    /** @return the value's bytes, or {@code removed}; null if the key has no change */
    @Nullable
    Object get(StateKey key, Object removed) {
        int at = (int) slots[slotOf(key)];
        if (at == 0) {
            return null;
        }
        return requireNonNullElse(valueAt(at), removed);
    }

    private byte @Nullable [] valueAt(int at) {
        int from = at + keyLength(at);
        return valueLength(at) == REMOVED ? null : Arrays.copyOfRange(bytes.array(), from, from + valueLength(at));
    }

    /** @param value null removes the key */
    void put(StateKey key, byte @Nullable [] value) {
        if (size == 0) {
            slots = new long[4 * Integer.highestOneBit(expected + 1)];
            bytes = ByteBuffer.allocate(expectedBytes + expectedBytes / 8);
        }
        int needed = HEAD_BYTES + key.bytes().length + (value == null ? 0 : value.length);
        if (bytes.remaining() < needed) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + needed).put(bytes.flip());
        }
        bytes.putInt(key.bytes().length).putInt(value == null ? REMOVED : value.length);
        int slot = slotOf(key);
        size += slots[slot] == 0 ? 1 : 0;
        slots[slot] = (key.hash() << 32) | bytes.position();
        bytes.put(key.bytes());
        if (value != null) {
            bytes.put(value);
        }
        if (2 * size > slots.length) {
            grow();
        }
    }

    /** The slot that holds the key, or else the free slot for it. */
    private int slotOf(StateKey key) {
        int hash = (int) key.hash();
        int slot = hash & (slots.length - 1);
        while (slots[slot] != 0 && ((int) (slots[slot] >> 32) != hash || !isAt((int) slots[slot], key.bytes()))) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private boolean isAt(int at, byte[] key) {
        return Arrays.equals(bytes.array(), at, at + keyLength(at), key, 0, key.length);
    }

    private void grow() {
        long[] taken = taken();
        slots = new long[2 * slots.length];
        for (long entry : taken) {
            int slot = (int) (entry >> 32) & (slots.length - 1);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = entry;
        }
    }

    private long[] taken() {
        return Arrays.stream(slots).filter(entry -> entry != 0).toArray();
    }

    /** Walks the bytes rather than the slots, as reading memory in order is faster. */
    void forEachHash(LongConsumer hashes) {
        for (int at = HEAD_BYTES;
                at < bytes.position();
                at += keyLength(at) + Math.max(0, valueLength(at)) + HEAD_BYTES) {
            hashes.accept(StateKey.hashOf(bytes.array(), at, keyLength(at)));
        }
    }

    /** Gives each key and its value, null if removed. RocksDB takes them several times faster sorted, so keys without a zero byte are. */
    void forEach(BiConsumer<byte[], byte @Nullable []> visitor) {
        long[] entries = taken();
        sort(entries, 0, entries.length, 1);
        for (long entry : entries) {
            int at = (int) entry;
            visitor.accept(Arrays.copyOfRange(bytes.array(), at, at + keyLength(at)), valueAt(at));
        }
    }

    /** Four bytes of each key take the hash's place, so that sorting compares plain numbers. */
    private void sort(long[] entries, int from, int to, int sharedBytes) {
        for (int i = from; i < to; i++) {
            int at = (int) entries[i];
            entries[i] = ((long) (fourBytes(at, sharedBytes) ^ Integer.MIN_VALUE) << 32) | at;
        }
        Arrays.sort(entries, from, to);
        for (int start = from, end = from; start < to; start = end) {
            while (end < to && entries[end] >> 32 == entries[start] >> 32) {
                end++;
            }
            boolean goesOn = (byte) (entries[start] >> 32) != 0;
            if (end - start > 1 && goesOn) {
                sort(entries, start, end, sharedBytes + Integer.BYTES);
            }
        }
    }

    private int fourBytes(int at, int offset) {
        int length = keyLength(at);
        int four = 0;
        for (int i = offset; i < offset + Integer.BYTES; i++) {
            four = (four << 8) | (i < length ? Byte.toUnsignedInt(bytes.array()[at + i]) : 0);
        }
        return four;
    }

    private int keyLength(int at) {
        return bytes.getInt(at - HEAD_BYTES);
    }

    private int valueLength(int at) {
        return bytes.getInt(at - Integer.BYTES);
    }
}
