package dev.twinbook.ledger.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.schemas.Sha256;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.List;

/**
 * One row of a log: the events of one commit, chained to the row before by its hash.
 *
 * @param payload the events, laid out as {@link Payloads} says
 */
public record Batch(
        String set,
        int format,
        long generation,
        long firstSeq,
        long lastSeq,
        long epoch,
        Instant time,
        Hash previousHash,
        Hash hash,
        byte[] payload) {

    public static final int FORMAT = 1;

    /** Chains Avro-encoded events after a position. */
    public static Batch seal(
            String set, long generation, long epoch, Instant time, Position after, List<byte[]> events) {
        byte[] payload = Payloads.pack(events);
        long firstSeq = after.seq() + 1;
        long lastSeq = after.seq() + events.size();
        Batch unhashed =
                new Batch(set, FORMAT, generation, firstSeq, lastSeq, epoch, time, after.hash(), Hash.NONE, payload);
        return new Batch(
                set, FORMAT, generation, firstSeq, lastSeq, epoch, time, after.hash(), unhashed.computeHash(), payload);
    }

    public Position start() {
        return new Position(firstSeq - 1, previousHash);
    }

    public Position end() {
        return new Position(lastSeq, hash);
    }

    /** @throws DamagedLogException unless this batch is whole and comes right after that position */
    public void requireFollows(Position position) {
        if (firstSeq != position.seq() + 1) {
            throw new DamagedLogException(set, position.seq() + 1, "the next batch starts at seq " + firstSeq);
        }
        if (!previousHash.equals(position.hash())) {
            throw new DamagedLogException(set, firstSeq, "the batch does not follow the hash before it");
        }
        requireIntact();
    }

    /** @throws DamagedLogException unless its content has the hash that it states */
    public void requireIntact() {
        if (!computeHash().equals(hash)) {
            throw new DamagedLogException(set, firstSeq, "the batch does not match its hash");
        }
    }

    private Hash computeHash() {
        byte[] name = set.getBytes(UTF_8);
        MessageDigest sha256 = Sha256.create();
        sha256.update(ByteBuffer.allocate(2 * Integer.BYTES + name.length + 5 * Long.BYTES)
                .putInt(name.length)
                .put(name)
                .putInt(format)
                .putLong(generation)
                .putLong(firstSeq)
                .putLong(lastSeq)
                .putLong(epoch)
                .putLong(time.toEpochMilli())
                .array());
        sha256.update(previousHash.bytes());
        return Hash.of(sha256.digest(payload));
    }
}
