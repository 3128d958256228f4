package dev.twinbook.audit.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.audit.statement.Entry;
import dev.twinbook.schemas.Sha256;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** Lines that were imported before, known by date, amount, currency and reference. Two alike count as two. */
final class Fingerprints {
    private final MessageDigest sha256 = Sha256.create();
    private final long[] known;

    /** At the first of each run of equal ones, how many of them this file has repeated. */
    private final int[] repeated;

    private final LongStream.Builder added = LongStream.builder();

    Fingerprints(List<byte[]> stored) {
        known = stored.stream()
                .flatMapToLong(bytes ->
                        LongStream.generate(ByteBuffer.wrap(bytes)::getLong).limit(bytes.length / Long.BYTES))
                .sorted()
                .toArray();
        repeated = new int[known.length];
    }

    /** Whether the line is new. */
    boolean add(Entry line) {
        String text = line.date() + " " + line.amount() + " " + line.currency() + " "
                + line.reference().toLowerCase(Locale.ROOT);
        long print = ByteBuffer.wrap(sha256.digest(text.getBytes(UTF_8))).getLong();
        int first = firstNotBelow(print);
        if (first < known.length && first + repeated[first] < known.length && known[first + repeated[first]] == print) {
            repeated[first]++;
            return false;
        }
        added.add(print);
        return true;
    }

    private int firstNotBelow(long print) {
        int low = 0;
        for (int high = known.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (known[middle] < print) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The new ones, to be stored. It can be called once. */
    byte[] added() {
        long[] prints = added.build().toArray();
        ByteBuffer bytes = ByteBuffer.allocate(prints.length * Long.BYTES);
        bytes.asLongBuffer().put(prints);
        return bytes.array();
    }
}
