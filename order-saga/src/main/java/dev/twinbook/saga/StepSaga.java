package dev.twinbook.saga;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.Command;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.axonframework.modelling.saga.EndSaga;
import org.axonframework.modelling.saga.SagaEventHandler;
import org.axonframework.modelling.saga.StartSaga;
import org.jspecify.annotations.Nullable;

/**
 * One turn of a batch of steps: ask the peer, book what it answered, and hand back what is still unknown. A try of a
 * notification is one too. It holds nothing that the writer's state lacks, so it is never stored.
 */
public final class StepSaga {
    /** What a saga does, and where it reports. */
    public interface StepCalls {
        CompletableFuture<List<Command>> ask();

        CompletableFuture<?> book(List<Command> outcomes);

        void end();

        void publish(Object event);
    }

    public record Released(String saga, StepCalls calls) {}

    public record Answered(String saga, List<Command> outcomes) {}

    public record Booked(String saga) {}

    private @Nullable StepCalls calls;

    @StartSaga
    @SagaEventHandler(associationProperty = "saga")
    public void on(Released event) {
        StepCalls started = event.calls();
        calls = started;
        started.ask().thenAccept(outcomes -> started.publish(new Answered(event.saga(), outcomes)));
    }

    @SagaEventHandler(associationProperty = "saga")
    public void on(Answered event) {
        StepCalls started = requireNonNull(calls);
        started.book(event.outcomes()).thenRun(() -> started.publish(new Booked(event.saga())));
    }

    @EndSaga
    @SagaEventHandler(associationProperty = "saga")
    public void on(Booked event) {
        requireNonNull(calls).end();
    }
}
