package dev.twinbook.ledger.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.schemas.Sha256;
import dev.twinbook.schemas.event.Digest;
import java.nio.ByteBuffer;
import java.security.MessageDigest;

/**
 * Hashes what a command means. Stored digests depend on this encoding, and on the order in which {@link CommandTypes}
 * reads each type's fields. A field that is absent or has its default is left out, so a new field changes no digest.
 */
final class CommandDigest {
    private static final ThreadLocal<CommandDigest> OF_THREAD = ThreadLocal.withInitial(CommandDigest::new);

    private final MessageDigest sha256 = Sha256.create();
    private ByteBuffer bytes = ByteBuffer.allocate(1024);

    /** For the members of a batch, whose own digest is under way meanwhile. {@link #digest} starts it anew. */
    CommandDigest() {}

    static CommandDigest begin() {
        CommandDigest commandDigest = OF_THREAD.get();
        commandDigest.bytes.clear();
        return commandDigest;
    }

    void add(String field, String value) {
        put(field);
        put(value);
    }

    void add(String field, long value) {
        put(field);
        bytes.putLong(value);
    }

    private void put(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        int needed = Integer.BYTES + utf8.length + Long.BYTES;
        if (bytes.remaining() < needed) {
            bytes = ByteBuffer.allocate(2 * (bytes.capacity() + needed)).put(bytes.flip());
        }
        bytes.putInt(utf8.length).put(utf8);
    }

    Digest digest() {
        sha256.update(bytes.array(), 0, bytes.position());
        bytes.clear();
        ByteBuffer hash = ByteBuffer.wrap(sha256.digest());
        return new Digest(hash.getLong(), hash.getLong());
    }
}
