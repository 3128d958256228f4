package dev.twinbook.schemas;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The one hash function of the product. */
public final class Sha256 {
    private Sha256() {}

    public static MessageDigest create() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java runtime has SHA-256", e);
        }
    }
}
