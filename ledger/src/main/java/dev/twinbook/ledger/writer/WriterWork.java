package dev.twinbook.ledger.writer;

/**
 * What writers have done since they started.
 *
 * @param busyNanos time spent deciding and committing
 * @param decidingNanos the part of that without waiting for a disk or another city
 */
public record WriterWork(long events, long requests, long batches, long busyNanos, long decidingNanos) {
    public static final WriterWork NONE = new WriterWork(0, 0, 0, 0, 0);

    WriterWork plus(WriterWork other) {
        return new WriterWork(
                events + other.events,
                requests + other.requests,
                batches + other.batches,
                busyNanos + other.busyNanos,
                decidingNanos + other.decidingNanos);
    }

    public WriterWork since(WriterWork earlier) {
        return new WriterWork(
                events - earlier.events,
                requests - earlier.requests,
                batches - earlier.batches,
                busyNanos - earlier.busyNanos,
                decidingNanos - earlier.decidingNanos);
    }
}
