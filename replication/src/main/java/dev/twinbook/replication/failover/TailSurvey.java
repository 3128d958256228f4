package dev.twinbook.replication.failover;

import dev.twinbook.ledger.rules.LostSteps;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Status;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What became of each step later in a Set's set-aside events. It reads all these events before any is resubmitted. */
public final class TailSurvey {
    private final Map<String, Step.Outcome> settlements = new HashMap<>();
    private final Set<String> refused = new HashSet<>();
    private final Map<String, Long> deliveryGenerations = new HashMap<>();

    public void add(Event event) {
        if (LostSteps.partOf(event) == LostSteps.Part.DELIVERY) {
            deliveryGenerations.merge(event.command(), event.generation(), Math::max);
        }
        for (Step step : event.steps()) {
            if (event.type() == EventType.STEP_SETTLED && step.outcome() != null) {
                settlements.put(step.id(), step.outcome());
            } else if (event.status() == Status.REJECTED) {
                refused.add(step.id());
            }
        }
    }

    /** The outcome that an operator gave the event's step. */
    public Step.@Nullable Outcome settlement(Event event) {
        return event.steps().isEmpty()
                ? null
                : settlements.get(event.steps().get(0).id());
    }

    /** Whether the event's command ended as a rejection the first time too. */
    public boolean wasRejected(Event event) {
        return event.status() == Status.REJECTED
                || event.steps().stream().map(Step::id).anyMatch(refused::contains);
    }

    /** After two losses, a delivery may have been decided twice. The other Set then booked the later answer. */
    public boolean isSuperseded(Event event) {
        return deliveryGenerations.getOrDefault(event.command(), 0L) > event.generation();
    }
}
