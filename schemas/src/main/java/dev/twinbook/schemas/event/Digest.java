package dev.twinbook.schemas.event;

/** The first 128 bits of the SHA-256 of a command's meaning. */
public record Digest(long high, long low) {
    /** For the product's own commands, whose id alone says what they mean. */
    public static final Digest OF_ID = new Digest(0, 0);
}
