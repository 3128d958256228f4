package dev.twinbook.runtime.job;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** Runs an action on several things at once. */
public final class Parallel {
    private Parallel() {}

    /** Waits for all, even when one fails, and then throws that failure. */
    public static <T> void each(String threadName, Collection<T> things, Consumer<T> action) {
        List<CompletableFuture<Void>> running = things.stream()
                .map(thing -> CompletableFuture.runAsync(
                        () -> action.accept(thing), task -> new Thread(task, threadName).start()))
                .toList();
        try {
            CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
