package dev.twinbook.ledger.rules;

/** The seq of a Set's last committed event, or 0. */
public record LastSeq(long seq) {}
