package dev.twinbook.ledger.rules;

import dev.twinbook.runtime.time.ExponentialBackoff;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.NotificationChange;
import dev.twinbook.schemas.reply.Reason;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The product's own commands about notifications. Each is safe to repeat, and its refusals are not stored. */
public final class Notices {
    private static final Duration RETRY_FOR = Duration.ofDays(1);
    private static final ExponentialBackoff PAUSES = new ExponentialBackoff(Duration.ofSeconds(1), Duration.ofHours(1));
    private static final List<EventType> TYPES = Stream.of(EventType.values())
            .filter(type -> (type.name().startsWith("ORDER_") && type == NoticeQueues.subscribedAs(type))
                    || type == EventType.PAYOUT_PAID
                    || type == EventType.PAYOUT_RETURNED)
            .toList();

    private Notices() {}

    public static Command command(String payee, String endpoint, Action action) {
        return Command.repeatable(Names.OWN + "notify." + endpoint, Names.setOf(payee), action);
    }

    private static List<EventType> typesFor(String payee) {
        return NotifiedPrefixes.prefixOf(payee) == null
                ? TYPES
                : Stream.concat(TYPES.stream(), NotifiedPrefixes.TRANSFERS.stream())
                        .toList();
    }

    /** Starts or ends what an endpoint is owed. */
    public record Subscribe(String payee, String endpoint, boolean wanted) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            if (Subscribers.of(draft.state, payee).feed(endpoint).isPresent() == wanted) {
                throw new Refusal(Reason.ILLEGAL_TRANSITION, "the endpoint " + endpoint + " is already so");
            }
            draft.notifying =
                    new NotificationChange(payee, endpoint, wanted ? typesFor(payee) : List.of(), 0, null, null);
            return wanted ? EventType.ENDPOINT_ADDED : EventType.ENDPOINT_REMOVED;
        }
    }

    /** What came of one try. */
    public record Tried(String payee, String endpoint, long number, boolean delivered, String result)
            implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            Notice.DeliveryProgress progress =
                    find(draft, payee, endpoint, number).progress();
            if (progress.nextTry() == null) {
                throw new Refusal(Reason.ILLEGAL_TRANSITION, "it is not this notification's turn");
            }
            Instant now = draft.context.time();
            boolean again = !delivered && now.isBefore(progress.since().plus(RETRY_FOR));
            Duration pause = PAUSES.pauseAfter(progress.tries() + 1);
            draft.notifying =
                    new NotificationChange(payee, endpoint, List.of(), number, result, again ? now.plus(pause) : null);
            if (delivered) {
                return EventType.NOTIFICATION_DELIVERED;
            }
            return again ? EventType.NOTIFICATION_DEFERRED : EventType.NOTIFICATION_FAILED;
        }
    }

    /** Owes a notice anew, or cuts short its pause. It never overtakes a pending one of the same order. */
    public record Resend(String payee, String endpoint, long number) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            draft.authorizer.actFor(payee);
            find(draft, payee, endpoint, number);
            draft.notifying = new NotificationChange(payee, endpoint, List.of(), number, null, null);
            return EventType.NOTIFICATION_RESENT;
        }
    }

    private static Notice find(EventDraft draft, String payee, String endpoint, long number) throws Refusal {
        Notice notice = draft.state.get(StateTable.NOTICES, Notice.key(endpoint, number));
        if (notice == null || Subscribers.of(draft.state, payee).feed(endpoint).isEmpty()) {
            throw new Refusal(Reason.INVALID, "there is no such notification");
        }
        return notice;
    }
}
