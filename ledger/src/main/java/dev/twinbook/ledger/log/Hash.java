package dev.twinbook.ledger.log;

import java.util.HexFormat;

/** A SHA-256 hash, in hex. */
public record Hash(String hex) {
    /** What the first batch of a log follows. */
    public static final Hash NONE = of(new byte[32]);

    public static Hash of(byte[] bytes) {
        return new Hash(HexFormat.of().formatHex(bytes));
    }

    public byte[] bytes() {
        return HexFormat.of().parseHex(hex);
    }

    @Override
    public String toString() {
        return hex;
    }
}
