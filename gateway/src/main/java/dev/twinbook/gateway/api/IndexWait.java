package dev.twinbook.gateway.api;

import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.rules.LastSeq;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.projections.sql.Positions;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.LogCheckpoints;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds back a query until the read tables and the query index have every write that was acknowledged before it. */
record IndexWait(LedgerAccess books, Database database, TableWait tables) {
    List<String> allSets() {
        if (!books.sets().isComplete()) {
            throw new UnavailableException("this city cannot confirm that it knows every Set");
        }
        return books.sets().all().stream().map(SetSpec::name).toList();
    }

    /** A cached read waits only for an index that is still being filled, as that would give a part for the whole. */
    <T> CompletableFuture<T> once(Call call, List<String> sets, Supplier<T> read) {
        CompletableFuture<Map<String, Long>> due =
                Lookup.wantsCached(call) ? call.offLoop(() -> tableSeqs(sets)) : writerSeqs(sets);
        return due.thenComposeAsync(
                seqs -> tables.until(
                        call,
                        () -> seqs.entrySet().stream().allMatch(set -> hasReached(set.getKey(), set.getValue())),
                        read),
                call.loop());
    }

    private Map<String, Long> tableSeqs(List<String> sets) {
        return sets.stream()
                .collect(Collectors.toMap(
                        set -> set, set -> position(Positions.READ_TABLES, set).seq()));
    }

    private CompletableFuture<Map<String, Long>> writerSeqs(List<String> sets) {
        Map<String, CompletableFuture<Optional<LastSeq>>> asked = new HashMap<>();
        sets.forEach(set -> asked.put(set, books.router().read(set, StateTable.LAST_SEQ, "")));
        return CompletableFuture.allOf(asked.values().toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> asked.entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                set -> set.getValue().join().orElseThrow().seq())));
    }

    /** Tables that hold events which the log has lost may have the seq, but not the write. */
    private boolean hasReached(String set, long seq) {
        return Stream.of(Positions.values())
                .map(table -> position(table, set))
                .distinct()
                .allMatch(mark -> mark.seq() >= seq && new LogCheckpoints(database).contains(set, mark));
    }

    private Checkpoint position(Positions table, String set) {
        return database.call(connection -> table.of(connection, set)).orElse(Checkpoint.START);
    }
}
