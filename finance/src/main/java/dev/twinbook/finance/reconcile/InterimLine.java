package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.statement.StatementEntry;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What is kept of an interim file's line until a final statement has listed it. Texts are kept as hashes. */
final class InterimLine {
    private static final int MAX_IDS = 4;
    private static final int FIXED_BYTES = 3 * Integer.BYTES + Long.BYTES + 2;

    final int day;
    final int currency;
    final long amount;
    final int reference;
    final int[] ids;
    final int[] batches;
    boolean paired;

    private InterimLine(int day, int currency, long amount, int reference, int[] ids, int[] batches) {
        this.day = day;
        this.currency = currency;
        this.amount = amount;
        this.reference = reference;
        this.ids = ids;
        this.batches = batches;
    }

    static InterimLine of(StatementEntry line) {
        return new InterimLine(
                (int) line.date().toEpochDay(),
                line.currency().hashCode(),
                line.amount(),
                hash(line.reference()),
                hashes(Stream.concat(Stream.of(line.theirId()), line.otherIds().stream())),
                hashes(line.batchIds().stream()));
    }

    private static int[] hashes(Stream<String> texts) {
        return texts.filter(text -> !text.isEmpty())
                .limit(MAX_IDS)
                .mapToInt(InterimLine::hash)
                .toArray();
    }

    private static int hash(String text) {
        return text.toLowerCase(Locale.ROOT).hashCode();
    }

    /** Each text by which it may name a batch. In an interim file, a line that has a batch's id is only a part of it. */
    IntStream names(boolean isFinal) {
        return Stream.of(new int[] {reference}, ids, isFinal ? batches : new int[0])
                .flatMapToInt(IntStream::of);
    }

    byte[] encode() {
        ByteBuffer out = ByteBuffer.allocate(FIXED_BYTES + Integer.BYTES * (ids.length + batches.length));
        out.putInt(day).putInt(currency).putLong(amount).putInt(reference);
        for (int[] hashes : List.of(ids, batches)) {
            out.put((byte) hashes.length);
            for (int hash : hashes) {
                out.putInt(hash);
            }
        }
        return out.array();
    }

    /** @param bytes encoded lines, one after another */
    static List<InterimLine> decode(byte[] bytes) {
        List<InterimLine> lines = new ArrayList<>();
        for (ByteBuffer in = ByteBuffer.wrap(bytes); in.hasRemaining(); ) {
            lines.add(new InterimLine(
                    in.getInt(), in.getInt(), in.getLong(), in.getInt(), readHashes(in), readHashes(in)));
        }
        return lines;
    }

    private static int[] readHashes(ByteBuffer in) {
        int[] hashes = new int[in.get()];
        for (int i = 0; i < hashes.length; i++) {
            hashes[i] = in.getInt();
        }
        return hashes;
    }
}
