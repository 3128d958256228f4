package dev.twinbook.saga.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.schemas.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import org.slf4j.LoggerFactory;

/**
 * A node's keys for endpoints' secrets. The current key comes from the configuration. The node keeps each key that it has
 * used in a folder, so that changing the configuration loses no secret.
 *
 * @param all the current key first
 */
record EncryptionKeys(SecretKey current, List<SecretKey> all) {
    private static final byte[] SALT = "twinbook endpoint secrets".getBytes(UTF_8);

    /** Slows down guessing the passphrase from a backup. Stored secrets depend on this number. */
    private static final int ITERATIONS = 210_000;

    private static final int KEY_BYTES = 32;
    private static final String ENDING = ".key";

    static EncryptionKeys load(String passphrase, Path folder) {
        SecretKey current = aes(derive(passphrase));
        List<SecretKey> all = new ArrayList<>(List.of(current));
        try {
            Files.createDirectories(folder);
            List<SecretKey> kept = read(folder);
            kept.stream().filter(key -> !key.equals(current)).forEach(all::add);
            if (!kept.contains(current)) {
                write(current.getEncoded(), folder);
            }
        } catch (IOException e) {
            // A full disk must not stop notifications that the current key can sign.
            LoggerFactory.getLogger(EncryptionKeys.class).warn("cannot keep this node's keys in {}", folder, e);
        }
        return new EncryptionKeys(current, List.copyOf(all));
    }

    private static byte[] derive(String passphrase) {
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA512")
                    .generateSecret(new PBEKeySpec(passphrase.toCharArray(), SALT, ITERATIONS, KEY_BYTES * Byte.SIZE))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java runtime lacks PBKDF2", e);
        }
    }

    private static List<SecretKey> read(Path folder) throws IOException {
        List<SecretKey> keys = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                if (file.toString().endsWith(ENDING) && Files.size(file) == KEY_BYTES) {
                    keys.add(aes(Files.readAllBytes(file)));
                }
            }
        }
        return keys;
    }

    private static void write(byte[] key, Path folder) throws IOException {
        // Only its owner can read a temporary file.
        Path draft = Files.createTempFile(folder, "draft", "");
        Files.write(draft, key, StandardOpenOption.WRITE, StandardOpenOption.DSYNC);
        String name = HexFormat.of().formatHex(Sha256.of(key), 0, Long.BYTES) + ENDING;
        Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    private static SecretKey aes(byte[] key) {
        return new SecretKeySpec(key, "AES");
    }
}
