package dev.twinbook.admin.console;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.FreshReader;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;

/** Finds the notice that one endpoint was owed for an event. Notices are numbered in seq order, so they are their own index. */
record NoticeSearch(FreshReader reader, String set, String endpoint) {
    /** Reads that go together share one trip between cities, so a wide search beats a binary one. */
    private static final int READS_AT_ONCE = 16;

    /** Among the numbers from one to another, both included. */
    CompletableFuture<Optional<Notice>> find(long seq, long first, long last) {
        if (first > last) {
            return completedFuture(Optional.empty());
        }
        long stride = (last - first) / READS_AT_ONCE + 1;
        List<CompletableFuture<Optional<Notice>>> reads = LongStream.iterate(
                        first, number -> number <= last, number -> number + stride)
                .mapToObj(number -> reader.read(set, StateTable.NOTICES, Notice.key(endpoint, number)))
                .toList();
        // Not on the writer's thread, which completes the reads.
        return CompletableFuture.allOf(reads.toArray(CompletableFuture[]::new)).thenComposeAsync(done -> {
            Optional<Notice> nearest = reads.stream()
                    .flatMap(read -> read.join().stream())
                    .filter(notice -> notice.seq() <= seq)
                    .reduce((earlier, later) -> later);
            if (nearest.isEmpty() || nearest.get().seq() == seq) {
                return completedFuture(nearest);
            }
            long number = nearest.get().number();
            return find(seq, number + 1, Math.min(last, number + stride - 1));
        });
    }
}
