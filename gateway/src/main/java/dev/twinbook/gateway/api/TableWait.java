package dev.twinbook.gateway.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Holds back a read of the SQL tables until they are as far as its call asks. No worker is held between tries. */
public record TableWait(Duration timeout) {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

    private static final Executor A_LITTLE_LATER =
            CompletableFuture.delayedExecutor(25, TimeUnit.MILLISECONDS, Runnable::run);

    <T> CompletableFuture<T> once(Call call, BooleanSupplier caughtUp, Supplier<T> read) {
        boolean mayLag = Lookup.wantsCached(call) && Lookup.minSeq(call) == 0;
        return attempt(call, mayLag ? () -> true : caughtUp, read, MonotonicTime.now());
    }

    /** Waits also when the call asks for a cached read. */
    <T> CompletableFuture<T> until(Call call, BooleanSupplier caughtUp, Supplier<T> read) {
        return attempt(call, caughtUp, read, MonotonicTime.now());
    }

    private <T> CompletableFuture<T> attempt(
            Call call, BooleanSupplier caughtUp, Supplier<T> read, MonotonicTime started) {
        return call.offLoop(() -> caughtUp.getAsBoolean() ? Optional.of(read.get()) : Optional.<T>empty())
                .thenCompose(answer -> {
                    if (answer.isPresent()) {
                        return completedFuture(answer.get());
                    }
                    if (started.isOlderThan(timeout)) {
                        throw new Problem(
                                503, "the SQL tables are behind; try again, or take what they have with ?read=cached");
                    }
                    return completedFuture(call)
                            .thenComposeAsync(same -> attempt(same, caughtUp, read, started), A_LITTLE_LATER);
                });
    }
}
