package dev.twinbook.saga;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.SessionObserver;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Step;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's sagas. Given to each {@link SetWriter}, it finishes the steps of whichever Sets this node writes. */
public final class Sagas implements SessionObserver {
    private static final Logger LOG = LoggerFactory.getLogger(Sagas.class);

    private final Caller system;
    private final CommandSender sender;
    private final Function<String, StepPeer> channels;
    private final StepGates gates;
    private final Counter disputes;
    private final Set<SessionSagas> running = ConcurrentHashMap.newKeySet();

    /**
     * @param sender reaches every Set, wherever its writer is
     * @param channels gives a bank channel by its name
     */
    public Sagas(
            String city,
            CommandSender sender,
            Function<String, StepPeer> channels,
            StepGates gates,
            MeterRegistry meters) {
        this.system = Caller.system(city);
        this.sender = sender;
        this.channels = channels;
        this.gates = gates;
        disputes = Counter.builder("twinbook.steps.disputed")
                .description("Steps whose bank contradicted the books")
                .register(meters);
        Gauge.builder("twinbook.steps.active", this::stepsInMemory)
                .description(
                        "Unanswered steps in this node's memory; beyond its bound, more wait in the writer's state")
                .register(meters);
    }

    private int stepsInMemory() {
        return running.stream().mapToInt(SessionSagas::stepsInMemory).sum();
    }

    /** Asks about each unanswered step now, as if its back-off had run out. */
    public void endPauses() {
        running.forEach(SessionSagas::endPauses);
    }

    /**
     * Whether a step is under way or has its turn.
     *
     * @param withUnreachable whether those count that wait for a peer which is down
     */
    public boolean areBusy(boolean withUnreachable) {
        return running.stream().anyMatch(sagas -> sagas.isBusy(withUnreachable));
    }

    private StepPeer peerOf(Step step) {
        return step.kind().atBank() ? channels.apply(step.peer()) : new OtherSet(step.peer(), sender, system, gates);
    }

    @Override
    public Listener opened(SetWriter writer) {
        SessionSagas sagas = new SessionSagas(writer, system, gates, this::peerOf);
        running.add(sagas);
        return new Listener() {
            @Override
            public void committed(List<Event> stepEvents) {
                sagas.committed(stepEvents);
                stepEvents.forEach(Sagas.this::flagDispute);
            }

            @Override
            public void close() {
                sagas.close();
                running.remove(sagas);
            }
        };
    }

    private void flagDispute(Event event) {
        if (event.type() == EventType.STEP_DISPUTED) {
            Step step = event.steps().get(0);
            disputes.increment();
            LOG.warn(
                    "the {} {} contradicts the step {} of the Set {}; the money is in suspense",
                    step.kind().atBank() ? "channel" : "Set",
                    step.peer(),
                    step.id(),
                    event.set());
        }
    }
}
