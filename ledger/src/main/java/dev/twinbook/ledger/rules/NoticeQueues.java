package dev.twinbook.ledger.rules;

import static java.util.Objects.requireNonNull;

import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.NotificationChange;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.Step;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of {@link Fold} that keeps what merchants are owed. The pending notices of one order at one endpoint form a
 * queue, of which only the first is ever due.
 */
public final class NoticeQueues {
    private NoticeQueues() {}

    /** The accounts whose endpoints may care about an event. Of an order, those whose parts it changed. */
    public static List<String> payeesOf(Event event) {
        Order order = event.order();
        if (order != null) {
            return event.partChanges() == null
                    ? List.of(order.terms().payee())
                    : event.partChanges().stream()
                            .map(change ->
                                    order.part(change.part()).orElseThrow().payee())
                            .distinct()
                            .toList();
        }
        if (event.notifying() != null) {
            return List.of(event.notifying().payee());
        }
        return event.steps().isEmpty() || event.steps().get(0).kind() != Step.Kind.PAYOUT
                ? List.of()
                : List.of(event.steps().get(0).account());
    }

    /** An endpoint that is told of chargebacks is told of their reversals, however old it is. */
    static EventType subscribedAs(EventType type) {
        return type == EventType.ORDER_CHARGEBACK_REVERSED ? EventType.ORDER_CHARGED_BACK : type;
    }

    /** Whether the endpoints of a prefix may care about an event. */
    public static boolean concerns(Event event, String prefix) {
        return payeesOf(event).stream().anyMatch(payee -> NotifiedPrefixes.covers(prefix, payee))
                || !NotifiedPrefixes.transferEntries(event, prefix).isEmpty();
    }

    /** Whether an event that has been applied may have made a notice due. */
    static boolean mayBecomeDue(StateView state, Event event) {
        for (String prefix : NotifiedPrefixes.in(state)) {
            if (concerns(event, prefix)) {
                return true;
            }
        }
        for (String payee : payeesOf(event)) {
            if (state.get(StateTable.SUBSCRIBERS, payee) != null) {
                return true;
            }
        }
        return false;
    }

    static void apply(State state, Event event) {
        NotificationChange change = event.notifying();
        if (change == null) {
            oweAll(state, event);
        } else if (event.type() == EventType.ENDPOINT_ADDED || event.type() == EventType.ENDPOINT_REMOVED) {
            Subscribers before = Subscribers.of(state, change.payee());
            state.put(
                    StateTable.SUBSCRIBERS,
                    change.payee(),
                    event.type() == EventType.ENDPOINT_ADDED
                            ? before.with(new Subscribers.Subscription(change.endpoint(), change.types(), 0))
                            : before.without(change.endpoint()));
            NotifiedPrefixes.update(state, change.payee());
        } else {
            advance(state, event, change);
        }
    }

    private static void oweAll(State state, Event event) {
        List<String> payees = payeesOf(event);
        for (String payee : payees) {
            owe(state, event, payee, payee, null);
        }
        for (String prefix : NotifiedPrefixes.in(state)) {
            for (String payee : payees) {
                if (NotifiedPrefixes.covers(prefix, payee)) {
                    owe(state, event, NotifiedPrefixes.payee(prefix, event.set()), payee, null);
                }
            }
            for (Entry entry : NotifiedPrefixes.transferEntries(event, prefix)) {
                var side = new Notice.TransferSide(event.clientCommand(), entry, event.reference(), event.metadata());
                owe(state, event, NotifiedPrefixes.payee(prefix, event.set()), entry.account(), side);
            }
        }
    }

    /** @param subscriber the key of the endpoints: an account, or a prefix in this Set */
    private static void owe(
            State state, Event event, String subscriber, String account, Notice.@Nullable TransferSide transfer) {
        Subscribers before = Subscribers.of(state, subscriber);
        Subscribers after = before;
        for (Subscribers.Subscription feed : before.feeds()) {
            if (feed.types().contains(subscribedAs(event.type()))) {
                long number = feed.count() + 1;
                after = after.with(new Subscribers.Subscription(feed.endpoint(), feed.types(), number));
                state.put(StateTable.SUBSCRIBERS, subscriber, after);
                Step payout = event.order() == null && transfer == null
                        ? event.steps().get(0)
                        : null;
                Notice notice = new Notice(
                        feed.endpoint(),
                        number,
                        event.generation(),
                        event.seq(),
                        event.time(),
                        event.type(),
                        event.order() == null ? null : event.order().forPayees(account::equals),
                        payout,
                        event.type() == EventType.PAYOUT_RETURNED ? Returns.payoutFee(event) : 0,
                        transfer,
                        pending(event.time(), null),
                        0);
                enqueue(state, notice, event.time());
            }
        }
    }

    private static void advance(State state, Event event, NotificationChange change) {
        Notice notice = find(state, change.endpoint(), change.number());
        Notice.DeliveryProgress was = notice.progress();
        Instant now = event.time();
        if (event.type() == EventType.NOTIFICATION_RESENT) {
            if (was.stage() == Notice.DeliveryStage.PENDING) {
                store(state, notice, pending(now, was.nextTry() == null ? null : now), notice.behind());
            } else {
                enqueue(state, notice, now);
            }
            return;
        }
        Notice.DeliveryStage stage = switch (event.type()) {
            case NOTIFICATION_DELIVERED -> Notice.DeliveryStage.DELIVERED;
            case NOTIFICATION_FAILED -> Notice.DeliveryStage.FAILED;
            default -> Notice.DeliveryStage.PENDING;
        };
        store(
                state,
                notice,
                new Notice.DeliveryProgress(stage, was.since(), was.tries() + 1, change.result(), change.nextTry()),
                notice.behind());
        if (stage != Notice.DeliveryStage.PENDING) {
            dequeue(state, notice, now);
        }
    }

    private static void enqueue(State state, Notice notice, Instant now) {
        Notice.QueueLink last = state.get(StateTable.LAST_NOTICES, notice.queueKey());
        if (last != null) {
            Notice ahead = find(state, notice.endpoint(), last.number());
            store(state, ahead, ahead.progress(), notice.number());
        }
        state.put(StateTable.LAST_NOTICES, notice.queueKey(), new Notice.QueueLink(notice.number()));
        store(state, notice, pending(now, last == null ? now : null), 0);
    }

    private static void dequeue(State state, Notice first, Instant now) {
        if (first.behind() == 0) {
            state.remove(StateTable.LAST_NOTICES, first.queueKey());
        } else {
            Notice next = find(state, first.endpoint(), first.behind());
            store(state, next, pending(next.progress().since(), now), next.behind());
        }
    }

    private static Notice.DeliveryProgress pending(Instant since, @Nullable Instant nextTry) {
        return new Notice.DeliveryProgress(Notice.DeliveryStage.PENDING, since, 0, null, nextTry);
    }

    private static void store(State state, Notice notice, Notice.DeliveryProgress next, long behind) {
        Instant wasDue = notice.progress().nextTry();
        if (wasDue != null) {
            state.remove(StateTable.DUE_NOTICES, dueKey(notice, wasDue));
        }
        if (next.nextTry() != null) {
            state.put(StateTable.DUE_NOTICES, dueKey(notice, next.nextTry()), new Notice.QueueLink(notice.number()));
        }
        state.put(StateTable.NOTICES, Notice.key(notice.endpoint(), notice.number()), notice.with(next, behind));
    }

    private static String dueKey(Notice notice, Instant due) {
        return Notice.dueKeyAt(notice.endpoint(), due) + HexFormat.of().toHexDigits(notice.number());
    }

    public static Notice find(StateView state, String endpoint, long number) {
        return requireNonNull(state.get(StateTable.NOTICES, Notice.key(endpoint, number)));
    }
}
