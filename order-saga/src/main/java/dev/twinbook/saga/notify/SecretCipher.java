package dev.twinbook.saga.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts endpoints' secrets with AES-GCM, by a key that no database or backup holds.
 *
 * <p>The stored form is {@code encrypted:} and then one {@code NONCE.CIPHERTEXT} for each key, in hex, with commas between.
 * That is never Base64, so a node of 0.1.0 fails on it and cannot sign wrongly. 0.1.0 stored the {@code whsec_} secret itself.
 */
public final class SecretCipher {
    private static final String PREFIX = "encrypted:";
    private static final HexFormat HEX = HexFormat.of();
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final String passphrase;
    private final Path keyFolder;
    private @Nullable EncryptionKeys keys;

    /** @param passphrase a secret of the configuration, the same on every node */
    public SecretCipher(String passphrase, Path keyFolder) {
        this.passphrase = passphrase;
        this.keyFolder = keyFolder;
    }

    /** Deriving the key is slow, so a node without endpoints never does it. */
    private synchronized EncryptionKeys keys() {
        if (keys == null) {
            keys = EncryptionKeys.load(passphrase, keyFolder);
        }
        return keys;
    }

    static boolean isEncrypted(String stored) {
        return stored.startsWith(PREFIX);
    }

    String encrypt(String endpoint, String secret) {
        return PREFIX + ciphertext(endpoint, secret);
    }

    /** Empty if none of this node's keys fits. */
    Optional<String> decrypt(String endpoint, String stored) {
        return isEncrypted(stored) ? decrypt(endpoint, stored, keys().all()) : Optional.of(stored);
    }

    /** Adds a ciphertext for the current key. The others stay, for nodes that still have the earlier configuration. */
    String withCurrentKey(String endpoint, String stored) {
        if (!isEncrypted(stored)
                || decrypt(endpoint, stored, List.of(keys().current())).isPresent()) {
            return stored;
        }
        return decrypt(endpoint, stored)
                .map(secret -> stored + "," + ciphertext(endpoint, secret))
                .orElse(stored);
    }

    private String ciphertext(String endpoint, String secret) {
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        byte[] encrypted = run(Cipher.ENCRYPT_MODE, keys().current(), nonce, endpoint, secret.getBytes(UTF_8))
                .orElseThrow();
        return HEX.formatHex(nonce) + "." + HEX.formatHex(encrypted);
    }

    private static Optional<String> decrypt(String endpoint, String stored, List<SecretKey> candidates) {
        return Stream.of(stored.substring(PREFIX.length()).split(","))
                .map(ciphertext -> ciphertext.split("\\.", 2))
                .flatMap(parts -> candidates.stream()
                        .map(key -> run(
                                Cipher.DECRYPT_MODE, key, HEX.parseHex(parts[0]), endpoint, HEX.parseHex(parts[1]))))
                .flatMap(Optional::stream)
                .findFirst()
                .map(secret -> new String(secret, UTF_8));
    }

    /** Empty if the input was encrypted with another key, or for another endpoint. */
    private static Optional<byte[]> run(int mode, SecretKey key, byte[] nonce, String endpoint, byte[] input) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
            cipher.updateAAD(endpoint.getBytes(UTF_8));
            return Optional.of(cipher.doFinal(input));
        } catch (AEADBadTagException wrongKey) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java runtime has AES-GCM", e);
        }
    }
}
