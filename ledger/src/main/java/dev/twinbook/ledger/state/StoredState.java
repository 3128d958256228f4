package dev.twinbook.ledger.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.BatchReader;
import dev.twinbook.ledger.rules.Fold;
import dev.twinbook.ledger.rules.State;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.json.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Set's state in RocksDB, behind a bounded cache. Changes stay in memory until {@link #committed} says that they are in
 * the log, and are then saved in the background, in large steps, with the position that they reflect. One thread uses it.
 */
public final class StoredState implements State, AutoCloseable {
    private record Saved(long layout, StateCheckpoint checkpoint) {}

    private static final StateKey CHECKPOINT_KEY = StateKey.of(new byte[] {'#'});
    private static final int SAVE_AT_CHANGES = 200_000;
    private static final long SAVE_AT_BYTES = 32 << 20;
    private static final Duration SAVE_AFTER = Duration.ofSeconds(5);

    final RocksStore rocks;
    private final ExecutorService saver = Executors.newSingleThreadExecutor(task -> new Thread(task, "state-saver"));
    private final IdentityHashMap<StateTable<?>, TableLayers<?>> tables = new IdentityHashMap<>();
    private @Nullable CompletableFuture<?> save;
    private StateCheckpoint checkpoint = StateCheckpoint.EMPTY;
    private boolean uncommitted;

    /** Whether the uncommitted changes are to more than accounts. */
    private boolean beyondAccounts;

    private long unsavedBytes;
    private long changedBytes;
    private long savedAtNanos;

    public StoredState(Path folder) {
        this(new RocksStore(folder, false));
    }

    private StoredState(RocksStore rocks) {
        this.rocks = rocks;
        reload();
    }

    /** A state with a {@link KeyFilter}, which knows without reading RocksDB that an id is new. */
    public static StoredState forWriter(Path folder) {
        return new StoredState(new RocksStore(folder, true));
    }

    public StateCheckpoint checkpoint() {
        return checkpoint;
    }

    /** The bytes of the changes since the last save. A small event may change much, such as a notice for each endpoint. */
    public long changedBytes() {
        return changedBytes;
    }

    @Override
    public <T> @Nullable T get(StateTable<T> table, String key) {
        return layers(table).get(key);
    }

    /** These keys are about to be read. */
    public void prefetch(StateTable<?> table, List<String> keys) {
        layers(table).prefetch(keys);
    }

    @Override
    public <T> List<T> scan(StateTable<T> table, String from, String to, int limit) {
        return layers(table).scan(from, to, limit);
    }

    @Override
    public <T> void put(StateTable<T> table, String key, T value) {
        uncommitted = true;
        beyondAccounts |= table != StateTable.ACCOUNTS;
        changedBytes += layers(table).put(key, value);
    }

    @Override
    public void remove(StateTable<?> table, String key) {
        uncommitted = true;
        changedBytes += layers(table).put(key, null);
    }

    @SuppressWarnings("unchecked") // each table is stored with its own layers
    private <T> TableLayers<T> layers(StateTable<T> table) {
        return (TableLayers<T>) requireNonNull(tables.get(table));
    }

    /** Applies a batch of the log, which must be the next. */
    public void replay(Batch batch, BatchReader reader) {
        List<byte[]> events = reader.encodedEvents(batch);
        for (byte[] event : events) {
            Fold.apply(this, Schemas.EVENTS.decode(event));
        }
        committed(batch, events);
    }

    /** Every change so far is from this batch or an earlier one, and they are durable in the log. */
    public void committed(Batch batch, List<byte[]> events) {
        uncommitted = false;
        checkpoint = StateCheckpoint.after(batch);
        for (byte[] event : events) {
            // An account is small whatever its events are, so the number of changes bounds the memory that accounts
            // take.
            unsavedBytes += beyondAccounts ? event.length : 1;
        }
        beyondAccounts = false;
        saveIfDue();
    }

    public void saveIfDue() {
        if (save != null && save.isDone()) {
            awaitSave();
        }
        int changes = 0;
        for (TableLayers<?> table : tables.values()) {
            changes += table.changes();
        }
        if (changes >= SAVE_AT_CHANGES
                || Math.max(unsavedBytes, changedBytes) >= SAVE_AT_BYTES
                || System.nanoTime() - savedAtNanos > SAVE_AFTER.toNanos()) {
            beginSave();
        }
    }

    /** Returns once RocksDB has everything that is committed. */
    public void saveNow() {
        beginSave();
        awaitSave();
    }

    /** Makes a new folder that holds the state as it was last saved. Any thread may call this. */
    public void copyTo(Path folder) {
        rocks.copyTo(folder);
    }

    /** Becomes the closed state in another folder, which is moved. */
    public void replaceWith(Path folder) {
        if (save != null) {
            save.exceptionally(failure -> null).join();
            save = null;
        }
        rocks.replaceWith(folder);
        reload();
    }

    private void beginSave() {
        if (uncommitted || unsavedBytes == 0) {
            return;
        }
        awaitSave();
        List<ChangeLayer> layers =
                tables.values().stream().map(TableLayers::beginSave).toList();
        Saved saved = new Saved(TableStorage.FINGERPRINT, checkpoint);
        save = CompletableFuture.runAsync(
                () -> {
                    PackedChanges position = new PackedChanges();
                    position.put(CHECKPOINT_KEY, Json.write(saved).getBytes(UTF_8));
                    rocks.write(Stream.concat(layers.stream().map(ChangeLayer::changes), Stream.of(position))
                            .toList());
                },
                saver);
        unsavedBytes = 0;
        changedBytes = 0;
        savedAtNanos = System.nanoTime();
    }

    private void awaitSave() {
        if (save == null) {
            return;
        }
        try {
            save.join();
        } catch (CompletionException e) {
            // Memory is now ahead of RocksDB for good, which is as unsafe as a failed commit.
            uncommitted = true;
            throw new UnavailableException("the state could not be saved: " + e.getMessage(), e);
        } finally {
            save = null;
        }
        tables.values().forEach(TableLayers::endSave);
    }

    /** Goes back to what RocksDB has, if memory holds anything that the log may not. */
    public void dropUncommitted() {
        if (uncommitted) {
            awaitSave();
            reload();
        }
    }

    /** Forgets everything, so that the whole log is replayed. */
    public void erase() {
        awaitSave();
        rocks.erase();
        reload();
    }

    private void reload() {
        byte[] stored = rocks.get(CHECKPOINT_KEY);
        Saved saved = stored == null
                ? new Saved(TableStorage.FINGERPRINT, StateCheckpoint.EMPTY)
                : Json.read(new String(stored, UTF_8), Saved.class);
        if (saved.layout() != TableStorage.FINGERPRINT) {
            erase();
            return;
        }
        checkpoint = saved.checkpoint();
        TableStorage.ALL.forEach(layout -> tables.put(layout.table(), new TableLayers<>(layout, rocks)));
        uncommitted = false;
        unsavedBytes = 0;
        changedBytes = 0;
        savedAtNanos = System.nanoTime();
    }

    @Override
    public void close() {
        try (rocks) {
            saveNow();
        } finally {
            saver.shutdown();
        }
    }
}
