package dev.twinbook.ledger.log;

/** The end of a batch: its last seq, and its hash. */
public record Position(long seq, Hash hash) {
    public static final Position START = new Position(0, Hash.NONE);
}
