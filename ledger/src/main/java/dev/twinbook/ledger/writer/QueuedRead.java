package dev.twinbook.ledger.writer;

import dev.twinbook.ledger.state.StoredState;
import dev.twinbook.runtime.UnavailableException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A read that waits for the writer's thread. */
record QueuedRead<T>(Function<? super StoredState, T> question, CompletableFuture<T> answer) {
    void run(StoredState state) {
        answer.complete(question.apply(state));
    }

    void abandon(String why) {
        answer.completeExceptionally(new UnavailableException(why));
    }
}
