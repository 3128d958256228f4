package dev.twinbook.replication.failover;

import dev.twinbook.ledger.rules.LostSteps;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What became of each step later in a Set's set-aside events. It reads all these events before any is resubmitted. */
public final class TailSurvey {
    private static final int MAX_RUN = 500;

    /** By the command that opened the step. */
    private final Map<String, Step.Outcome> settlements = new HashMap<>();

    private final Set<String> refused = new HashSet<>();
    private final Map<String, Long> deliveryGenerations = new HashMap<>();

    public void add(Event event) {
        if (LostSteps.partOf(event) == LostSteps.Part.DELIVERY) {
            deliveryGenerations.merge(event.command(), event.generation(), Math::max);
        }
        for (Step step : event.steps()) {
            if (event.type() == EventType.STEP_SETTLED && step.outcome() != null) {
                settlements.put(step.opening().command(), step.outcome());
            } else if (event.status() == Status.REJECTED) {
                refused.add(step.id());
            }
        }
    }

    /** The outcome that an operator gave the event's step, or the step of the command that the event approves. */
    public Step.@Nullable Outcome settlement(Event event) {
        if (event.approval() != null) {
            return settlements.get(event.approval().command());
        }
        return event.steps().isEmpty()
                ? null
                : settlements.get(event.steps().get(0).opening().command());
    }

    /** Whether the event's command ended as a rejection the first time too. */
    public boolean wasRejected(Event event) {
        return event.status() == Status.REJECTED
                || event.steps().stream().map(Step::id).anyMatch(refused::contains);
    }

    /** A batch's events to send again, in runs that each go in one call: either all restored, or all sent as commands. */
    public List<List<Event>> runsOf(List<Event> batch) {
        List<List<Event>> runs = new ArrayList<>();
        List<Event> run = new ArrayList<>();
        for (Event event : batch.stream().filter(each -> !isSuperseded(each)).toList()) {
            if (run.isEmpty() || run.size() == MAX_RUN || isRestored(run.get(0)) != isRestored(event)) {
                run = new ArrayList<>();
                runs.add(run);
            }
            run.add(event);
        }
        return runs;
    }

    /** Whether {@link LostSteps} puts the event back, rather than a client's command. */
    public static boolean isRestored(Event event) {
        return LostSteps.partOf(event) != null;
    }

    /** A bank's answer, a filing or an expiry is no command of anyone's, and its refusal only means that it is booked already. */
    public static boolean isSomeonesCommand(Event event) {
        LostSteps.Part part = LostSteps.partOf(event);
        return part != LostSteps.Part.BANK_ANSWER
                && part != LostSteps.Part.FILING
                && event.type() != EventType.APPROVAL_EXPIRED;
    }

    /** After two losses, a delivery may have been decided twice. The other Set then booked the later answer. */
    public boolean isSuperseded(Event event) {
        return deliveryGenerations.getOrDefault(event.command(), 0L) > event.generation();
    }
}
