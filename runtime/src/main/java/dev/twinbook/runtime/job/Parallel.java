package dev.twinbook.runtime.job;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Runs an action on several things at once. */
public final class Parallel {
    private Parallel() {}

    /**
     * Runs tasks to their end, unless one fails or the caller is interrupted. The others are then interrupted, and waited
     * for, so that none goes on using what the caller is about to close.
     */
    public static void untilOneFails(String threadName, Runnable... tasks) {
        ExecutorService threads = Executors.newCachedThreadPool(task -> new Thread(task, threadName));
        CompletionService<Boolean> ended = new ExecutorCompletionService<>(threads);
        try {
            for (Runnable task : tasks) {
                var unused = ended.submit(task, true);
            }
            for (int i = 0; i < tasks.length; i++) {
                ended.take().get();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new CompletionException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        } finally {
            threads.shutdownNow();
            awaitEnd(threads);
        }
    }

    private static void awaitEnd(ExecutorService threads) {
        boolean interrupted = false;
        while (!threads.isTerminated()) {
            try {
                threads.awaitTermination(1, TimeUnit.DAYS);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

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
