package dev.twinbook.ledger.log;

/**
 * What a database knows of one Set's log.
 *
 * @param epoch the only epoch that may append
 * @param generation the one that new batches get
 */
public record LogHead(Position position, long epoch, long generation) {}
