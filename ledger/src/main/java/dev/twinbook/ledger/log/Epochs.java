package dev.twinbook.ledger.log;

import java.security.SecureRandom;

/** An epoch is a counter above a random nonce, in one number, so two writers never make the same one. */
public final class Epochs {
    private static final int NONCE_BITS = 31;
    private static final SecureRandom RANDOM = new SecureRandom();

    private Epochs() {}

    public static long after(long epoch) {
        return ((counter(epoch) + 1) << NONCE_BITS) | RANDOM.nextLong(1L << NONCE_BITS);
    }

    /** The part that people are shown. */
    public static long counter(long epoch) {
        return epoch >>> NONCE_BITS;
    }
}
