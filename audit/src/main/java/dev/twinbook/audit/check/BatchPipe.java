package dev.twinbook.audit.check;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.schemas.event.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;

/** Passes batches, in order, to a reader on another thread. It holds two small groups of them at most. */
final class BatchPipe implements BiConsumer<Batch, List<Event>>, AutoCloseable {
    private static final int EVENTS_A_GROUP = 2_000;
    private static final int BYTES_A_GROUP = 256 << 10;

    private final BiConsumer<Batch, List<Event>> reader;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(task -> new Thread(task, "audit"));
    private CompletableFuture<Void> reading = CompletableFuture.completedFuture(null);
    private List<Runnable> group = new ArrayList<>();
    private long groupEvents;
    private long groupBytes;

    BatchPipe(BiConsumer<Batch, List<Event>> reader) {
        this.reader = reader;
    }

    /** Throws what the reader threw for an earlier batch. */
    @Override
    public void accept(Batch batch, List<Event> events) {
        group.add(() -> reader.accept(batch, events));
        groupEvents += events.size();
        groupBytes += batch.payload().length;
        if (groupEvents >= EVENTS_A_GROUP || groupBytes >= BYTES_A_GROUP) {
            passOn();
        }
    }

    private void passOn() {
        List<Runnable> full = group;
        group = new ArrayList<>();
        groupEvents = 0;
        groupBytes = 0;
        awaitReader();
        reading = CompletableFuture.runAsync(() -> full.forEach(Runnable::run), thread);
    }

    private void awaitReader() {
        try {
            reading.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Returns once the reader has had every batch. */
    void drain() {
        passOn();
        awaitReader();
    }

    /** Waits for the reader, and drops what was not passed on. */
    @Override
    public void close() {
        reading.exceptionally(thrownAlready -> null).join();
        thread.shutdown();
    }
}
