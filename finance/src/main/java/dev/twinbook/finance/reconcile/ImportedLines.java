package dev.twinbook.finance.reconcile;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * What one import stores of its file, as 64-bit numbers. Version 0.1.0 stored the keys of the new lines alone, and takes
 * every number for such a key. So each new line's key stands here once, and no other key does.
 *
 * @param added the new lines
 * @param completed lines of earlier imports, of which this file gave more details
 */
record ImportedLines(List<Fingerprint> added, List<Completion> completed, List<DayBalances> days) {
    /** Starts the form that has details. */
    private static final long HEADER = 0x5457_424b_4c4e_0002L;

    record Completion(Fingerprint was, Fingerprint now) {}

    boolean isEmpty() {
        return added.isEmpty() && completed.isEmpty() && days.isEmpty();
    }

    byte[] encode() {
        int numbers = 3 + 2 * added.size() + 3 * (completed.size() + days.size());
        ByteBuffer out = ByteBuffer.allocate(numbers * Long.BYTES);
        out.putLong(HEADER).putLong(added.size()).putLong(completed.size());
        added.forEach(line -> out.putLong(line.key()).putLong(line.packedDetails()));
        completed.forEach(line -> out.putLong(~line.was().key())
                .putLong(line.was().packedDetails())
                .putLong(line.now().packedDetails()));
        days.forEach(day -> out.putLong(day.day()).putLong(day.before()).putLong(day.after()));
        return out.array();
    }

    /** @param wanted the keys of the lines to keep */
    static ImportedLines decode(byte[] bytes, LongPredicate wanted) {
        LongBuffer in = ByteBuffer.wrap(bytes).asLongBuffer();
        boolean detailed = in.get(0) == HEADER;
        long added = detailed ? in.position(1).get() : in.remaining();
        long completed = detailed ? in.get() : 0;
        ImportedLines lines = new ImportedLines(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (long i = 0; i < added; i++) {
            Fingerprint line = Fingerprint.unpack(in.get(), detailed ? in.get() : 0);
            if (wanted.test(line.key())) {
                lines.added.add(line);
            }
        }
        for (long i = 0; i < completed; i++) {
            long key = ~in.get();
            Completion line = new Completion(Fingerprint.unpack(key, in.get()), Fingerprint.unpack(key, in.get()));
            if (wanted.test(key)) {
                lines.completed.add(line);
            }
        }
        while (in.hasRemaining()) {
            lines.days.add(new DayBalances(in.get(), in.get(), in.get()));
        }
        return lines;
    }
}
