package dev.twinbook.ledger.writer;

import org.jspecify.annotations.Nullable;

/**
 * How one node's writer of a Set is doing.
 *
 * @param seq the last event in its state
 * @param epoch the counter of its latest epoch
 * @param waiting why it is not writing; null while it is
 */
public record WriterStatus(
        String set, long seq, long epoch, @Nullable String waiting) {}
