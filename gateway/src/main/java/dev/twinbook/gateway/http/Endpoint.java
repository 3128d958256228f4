package dev.twinbook.gateway.http;

import dev.twinbook.ledger.command.InvalidException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** One HTTP call. It runs on an event loop, so whatever blocks goes through {@link Call#offLoop}. */
public interface Endpoint {
    /** To refuse, throw or fail with a {@link Problem}. An invalid name is 400, and an unavailable part 503. */
    CompletableFuture<Answer> answer(Call call) throws InvalidException;

    /** An endpoint that runs wholly on one of the port's worker threads. */
    static Endpoint blocking(Function<Call, Answer> work) {
        return call -> call.offLoop(() -> work.apply(call));
    }
}
