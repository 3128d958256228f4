package dev.twinbook.finance.reconcile.source;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.Sha256;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/**
 * Bytes that only the control Set's log holds, so that no node keeps them in memory.
 *
 * @param parts the seqs of their events
 */
public record Attachment(List<Long> parts, String sha256) {
    private static final int PART_BYTES = 384 << 10;

    public static Attachment store(byte[] bytes, ReconciliationSource source) {
        return storeBy(bytes, source::store);
    }

    /** @param append stores a part, and gives its seq */
    public static Attachment storeBy(byte[] bytes, ToLongFunction<String> append) {
        List<Long> parts = new ArrayList<>();
        for (int from = 0; from < bytes.length; from += PART_BYTES) {
            byte[] part = Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + PART_BYTES));
            parts.add(append.applyAsLong(Base64.getEncoder().encodeToString(part)));
        }
        return new Attachment(parts, hash(bytes));
    }

    public byte[] load(ReconciliationSource source) {
        return loadBy(source::part);
    }

    public byte[] loadBy(LongFunction<String> partAt) {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        parts.forEach(seq -> whole.writeBytes(Base64.getDecoder().decode(partAt.apply(seq))));
        byte[] bytes = whole.toByteArray();
        if (!hash(bytes).equals(sha256)) {
            throw new UnavailableException(
                    "the control Set lacks a part of a reconciliation or a payment file; run it again");
        }
        return bytes;
    }

    private static String hash(byte[] bytes) {
        return HexFormat.of().formatHex(Sha256.of(bytes));
    }
}
