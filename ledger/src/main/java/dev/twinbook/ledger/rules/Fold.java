package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.event.BatchPlace;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Hold;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.Step;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Applies an event to a Set's state. Replay runs only this, so a change of rules never changes the past. */
public final class Fold {
    private Fold() {}

    /** @throws IllegalStateException if the event cannot follow this state */
    public static void apply(State state, Event event) {
        requireEntriesAddUp(state, event);
        for (Account account : event.accounts()) {
            state.put(StateTable.ACCOUNTS, account.account(), account);
        }
        Order order = event.order();
        if (order != null) {
            Order before = order.version() == 1 ? null : state.get(StateTable.ORDERS, order.order());
            moveDeadline(
                    state,
                    Deadline.Target.ORDER,
                    order.order(),
                    before == null ? null : before.runningDeadline(),
                    order.runningDeadline());
            state.put(StateTable.ORDERS, order.order(), order);
            OrderDebit debit = OrderDebit.of(event, order);
            if (debit != null) {
                state.put(StateTable.ORDER_DEBITS, event.command(), debit);
            }
        }
        Hold hold = event.hold();
        if (hold != null) {
            Hold before = event.type() == EventType.HOLD_PLACED ? null : state.get(StateTable.HOLDS, hold.hold());
            moveDeadline(
                    state,
                    Deadline.Target.HOLD,
                    hold.hold(),
                    before == null ? null : before.deadline(),
                    hold.deadline());
            state.put(StateTable.HOLDS, hold.hold(), hold);
        }
        if (event.reverses() != null) {
            IdempotencyRecord transfer = state.get(StateTable.IDEMPOTENCY_RECORDS, event.reverses());
            if (transfer == null) {
                throw impossible(event, "it reverses an unknown transfer");
            }
            state.put(StateTable.IDEMPOTENCY_RECORDS, event.reverses(), transfer.withReversed(true));
        }
        if (event.setting() != null) {
            state.put(StateTable.SETTINGS, event.setting().key(), event.setting());
        }
        if (event.document() != null) {
            state.put(
                    StateTable.DOCUMENTS,
                    event.document().document(),
                    event.document().withoutContent());
        }
        for (Step step : event.steps()) {
            store(state, step);
        }
        if (event.approval() != null) {
            store(state, event.set(), event.approval());
        }
        NoticeQueues.apply(state, event);
        if (event.digest() != null) {
            remember(state, event, IdempotencyRecord.of(event, event.digest()));
        }
    }

    /** A rejected batch has no members' events, but takes their ids all the same. */
    private static void remember(State state, Event event, IdempotencyRecord remembered) {
        state.put(StateTable.IDEMPOTENCY_RECORDS, event.command(), remembered);
        BatchPlace batch = event.batch();
        if (batch != null && event.type() == EventType.REJECTED) {
            for (int i = 0; i < batch.size(); i++) {
                state.put(StateTable.IDEMPOTENCY_RECORDS, BatchPlace.memberId(batch.id(), i), remembered);
            }
        }
    }

    private static void store(State state, Step step) {
        if (!step.state().past()) {
            state.put(StateTable.STEPS, step.id(), step);
            return;
        }
        state.remove(StateTable.STEPS, step.id());
        if (step.kind().atBank()) {
            state.put(StateTable.PAST_STEPS, step.id(), step);
        }
    }

    private static void store(State state, String set, Approval approval) {
        String key = ApprovalPage.keyOf(approval.seq());
        Deadline deadline = new Deadline(approval.deadline(), Deadline.Target.APPROVAL, approval.command() + "@" + set);
        if (approval.state() == Approval.State.PENDING) {
            state.put(StateTable.APPROVALS, key, approval);
            state.put(StateTable.DEADLINES, deadline.key(), deadline);
        } else {
            state.remove(StateTable.APPROVALS, key);
            state.remove(StateTable.DEADLINES, deadline.key());
        }
        if (approval.state() == Approval.State.DECLINED || approval.state() == Approval.State.EXPIRED) {
            state.put(StateTable.UNAPPROVED, approval.command(), approval);
        }
    }

    private static void moveDeadline(
            State state, Deadline.Target of, String name, @Nullable Instant before, @Nullable Instant after) {
        if (Objects.equals(before, after)) {
            return;
        }
        if (before != null) {
            state.remove(StateTable.DEADLINES, new Deadline(before, of, name).key());
        }
        if (after != null) {
            Deadline deadline = new Deadline(after, of, name);
            state.put(StateTable.DEADLINES, deadline.key(), deadline);
        }
    }

    private static void requireEntriesAddUp(StateView state, Event event) {
        Map<String, Long> balances = new HashMap<>();
        long total = 0;
        for (Entry entry : event.entries()) {
            if (balance(state, balances, entry.account()) + entry.amount() != entry.balance()) {
                throw impossible(event, "an entry does not follow from the balance of " + entry.account());
            }
            balances.put(entry.account(), entry.balance());
            total += entry.amount();
        }
        if (total != 0) {
            throw impossible(event, "its entries do not sum to zero");
        }
        for (Account account : event.accounts()) {
            if (balance(state, balances, account.account()) != account.balance()) {
                throw impossible(event, "its entries do not give the balance of " + account.account());
            }
        }
    }

    private static long balance(StateView state, Map<String, Long> changed, String name) {
        Long balance = changed.get(name);
        if (balance != null) {
            return balance;
        }
        Account account = state.get(StateTable.ACCOUNTS, name);
        return account == null ? 0 : account.balance();
    }

    private static IllegalStateException impossible(Event event, String why) {
        return new IllegalStateException("event " + event.seq() + " of Set " + event.set() + " is impossible: " + why);
    }
}
