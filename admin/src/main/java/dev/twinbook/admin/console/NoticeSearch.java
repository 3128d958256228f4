package dev.twinbook.admin.console;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.FreshReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;

/** Finds the notices that one endpoint was owed for an event. Notices are numbered in seq order, so they are their own index. */
record NoticeSearch(FreshReader reader, String set, String endpoint) {
    /** Reads that go together share one trip between cities, so a wide search beats a binary one. */
    private static final int READS_AT_ONCE = 16;

    /** Among the numbers from one to another, both included. An endpoint of a prefix has one for each payee. */
    CompletableFuture<List<Notice>> find(long seq, long first, long last) {
        return latest(seq, first, last).thenCompose(found -> withEarlier(seq, found, new ArrayList<>()));
    }

    private CompletableFuture<List<Notice>> withEarlier(long seq, Optional<Notice> notice, List<Notice> later) {
        if (notice.isEmpty() || notice.get().seq() != seq) {
            return completedFuture(later);
        }
        later.add(0, notice.get());
        return read(notice.get().number() - 1).thenComposeAsync(earlier -> withEarlier(seq, earlier, later));
    }

    /** The last notice of that event or an earlier one. */
    private CompletableFuture<Optional<Notice>> latest(long seq, long first, long last) {
        if (first > last) {
            return completedFuture(Optional.empty());
        }
        long stride = (last - first) / READS_AT_ONCE + 1;
        List<CompletableFuture<Optional<Notice>>> reads = LongStream.iterate(
                        first, number -> number <= last, number -> number + stride)
                .mapToObj(this::read)
                .toList();
        // Not on the writer's thread, which completes the reads.
        return CompletableFuture.allOf(reads.toArray(CompletableFuture[]::new)).thenComposeAsync(done -> {
            Optional<Notice> nearest = reads.stream()
                    .flatMap(read -> read.join().stream())
                    .filter(notice -> notice.seq() <= seq)
                    .reduce((earlier, later) -> later);
            if (nearest.isEmpty()) {
                return completedFuture(nearest);
            }
            long number = nearest.get().number();
            return latest(seq, number + 1, Math.min(last, number + stride - 1))
                    .thenApply(later -> later.or(() -> nearest));
        });
    }

    private CompletableFuture<Optional<Notice>> read(long number) {
        return reader.read(set, StateTable.NOTICES, Notice.key(endpoint, number));
    }
}
