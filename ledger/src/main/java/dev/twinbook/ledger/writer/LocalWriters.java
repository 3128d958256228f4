package dev.twinbook.ledger.writer;

import dev.twinbook.ledger.rules.ApprovalPage;
import dev.twinbook.ledger.rules.LastSeq;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.StepPage;
import dev.twinbook.ledger.state.StoredState;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** This node's writers, by Set. */
public final class LocalWriters implements FreshReader, AutoCloseable {
    private final Function<String, SetWriter> factory;
    private final Map<String, SetWriter> writers = new ConcurrentHashMap<>();

    public LocalWriters(Function<String, SetWriter> factory) {
        this.factory = factory;
    }

    /** The writer of a Set that exists, started if need be. */
    public SetWriter of(String set) {
        SetWriter writer = writers.get(set);
        return writer != null ? writer : writers.computeIfAbsent(set, factory);
    }

    public boolean has(String set) {
        return writers.containsKey(set);
    }

    @Override
    public <T> CompletableFuture<Optional<T>> read(String set, StateTable<T> table, String key) {
        return of(set).query(state -> Optional.ofNullable(table.type().cast(find(state, table, key))));
    }

    private static @Nullable Object find(StoredState state, StateTable<?> table, String key) {
        if (table == StateTable.LAST_SEQ) {
            return new LastSeq(state.checkpoint().position().seq());
        }
        if (table == StateTable.APPROVAL_PAGES) {
            return ApprovalPage.after(state, key);
        }
        return table == StateTable.STEP_PAGES ? StepPage.after(state, key) : state.get(table, key);
    }

    public List<WriterStatus> statuses() {
        return writers.values().stream()
                .map(SetWriter::status)
                .sorted(Comparator.comparing(WriterStatus::set))
                .toList();
    }

    @Override
    public void close() {
        writers.values().forEach(SetWriter::close);
    }
}
