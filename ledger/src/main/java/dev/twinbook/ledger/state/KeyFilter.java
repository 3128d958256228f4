package dev.twinbook.ledger.state;

import dev.twinbook.runtime.UnavailableException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import org.slf4j.LoggerFactory;

/**
 * A Bloom filter over all keys of one RocksDB. Nearly every command has a new id, and RocksDB would ask each of its files
 * about it. A process has one array of bits, which lets 1 new key in 200 through when it holds 30 million.
 */
final class KeyFilter {
    /** Gives up to {@code count} keys, in order. */
    interface Keys {
        List<byte[]> from(byte[] first, int count);
    }

    /** With more keys, most new ones would pass. */
    static final long USEFUL_KEYS = 250_000_000;

    private static final int PAGE = 10_000;
    private static final int WORD_BITS = 23;
    private static final int BITS_A_KEY = 5;
    private static final AtomicLongArray WORDS = new AtomicLongArray(1 << WORD_BITS);

    /** Mixed into each hash, so that equal keys of two Sets set different bits, and a reopened state sets the same bits. */
    private final int salt;

    private volatile boolean complete;

    KeyFilter(Path folder) {
        salt = folder.hashCode();
    }

    /** Any thread may add. A reader sees it once it has waited for that thread. */
    void add(long hash) {
        WORDS.accumulateAndGet(wordOf(hash), bitsOf(hash), (word, bits) -> word | bits);
    }

    /** The filter rules out no key until it has read all stored keys. */
    void fillFrom(Keys stored) {
        Thread filling = new Thread(() -> fill(stored), "state-filter");
        filling.setDaemon(true);
        filling.start();
    }

    private void fill(Keys stored) {
        try {
            List<byte[]> page = List.of(new byte[0]);
            do {
                page = stored.from(page.get(page.size() - 1), PAGE);
                page.forEach(key -> add(StateKey.of(key).hash()));
            } while (page.size() == PAGE);
            complete = true;
        } catch (UnavailableException | DamagedStateException e) {
            LoggerFactory.getLogger(KeyFilter.class).debug("the filter is left unused", e);
        }
    }

    boolean rulesOut(long hash) {
        long bits = bitsOf(hash);
        return complete && (WORDS.getPlain(wordOf(hash)) & bits) != bits;
    }

    private int wordOf(long hash) {
        return ((int) (hash >>> 32) ^ salt) & ((1 << WORD_BITS) - 1);
    }

    private static long bitsOf(long hash) {
        long bits = 0;
        for (int i = 0; i < BITS_A_KEY; i++) {
            // A shift takes only the low six bits of its distance.
            bits |= 1L << (hash >>> (6 * i));
        }
        return bits;
    }
}
