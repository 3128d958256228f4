package dev.twinbook.ledger.writer;

import dev.twinbook.ledger.rules.StateView;
import dev.twinbook.runtime.UnavailableException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A read that waits for the writer's thread. */
record QueuedRead<T>(Function<StateView, T> question, CompletableFuture<T> answer) {
    void run(StateView state) {
        answer.complete(question.apply(state));
    }

    void abandon(String why) {
        answer.completeExceptionally(new UnavailableException(why));
    }
}
