package dev.twinbook.ledger.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.SecureRandom;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;

/** A key as RocksDB has it: its table's letter, and then its text in UTF-8. */
record StateKey(byte[] bytes, long hash) {
    private static final XXHash64 HASH = XXHashFactory.fastestJavaInstance().hash64();

    /** Clients choose ids, and must not be able to choose their hashes. */
    private static final long SEED = new SecureRandom().nextLong();

    static StateKey of(byte[] bytes) {
        return new StateKey(bytes, hashOf(bytes, 0, bytes.length));
    }

    /** The text of a stored key, without its table's letter. */
    static String nameIn(byte[] key) {
        return new String(key, 1, key.length - 1, UTF_8);
    }

    static long hashOf(byte[] bytes, int from, int length) {
        return HASH.hash(bytes, from, length, SEED);
    }
}
