package dev.twinbook.app.local;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** Runs an action on several things at once. */
final class Parallel {
    private Parallel() {}

    /** Waits for all, even when one fails, and then throws that failure. */
    static <T> void each(Collection<T> things, Consumer<T> action) {
        List<CompletableFuture<Void>> running = things.stream()
                .map(thing -> CompletableFuture.runAsync(() -> action.accept(thing), task -> new Thread(task).start()))
                .toList();
        try {
            CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
