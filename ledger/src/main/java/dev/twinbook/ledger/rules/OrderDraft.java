package dev.twinbook.ledger.rules;

import static java.util.Objects.requireNonNull;

import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Fee;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderPart;
import dev.twinbook.schemas.event.OrderSource;
import dev.twinbook.schemas.event.OrderState;
import dev.twinbook.schemas.event.OrderTerms;
import dev.twinbook.schemas.event.PartChange;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.event.TextLength;
import dev.twinbook.schemas.reply.Reason;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An order while a rule works on it. An order with one payee has one part, and a payer or a channel is one source. */
final class OrderDraft {
    final Order before;
    final OrderTerms terms;
    final List<PartDraft> parts;
    List<OrderSource> sources;

    @Nullable
    String payer;

    @Nullable
    Instant deadline;

    @Nullable
    String channel;

    @Nullable
    String charge;

    private final EventDraft draft;
    private @Nullable String step;

    OrderDraft(EventDraft draft, String name) throws Refusal {
        this(draft, find(draft, name));
    }

    /** @param before at version 0 for a new order */
    OrderDraft(EventDraft draft, Order before) {
        this.draft = draft;
        this.before = before;
        terms = before.terms();
        payer = before.payer();
        deadline = before.deadline();
        channel = before.channel();
        charge = before.charge();
        step = before.step();
        sources = before.allSources();
        List<OrderPart> stored = before.allParts();
        parts = new ArrayList<>(stored.size());
        for (OrderPart part : stored) {
            parts.add(new PartDraft(draft, terms.currency(), part));
        }
    }

    private static Order find(EventDraft draft, String name) throws Refusal {
        Order stored = draft.state.get(StateTable.ORDERS, name);
        if (stored == null) {
            throw new Refusal(Reason.UNKNOWN_ORDER, "there is no order " + name);
        }
        return stored;
    }

    /** The part of that name, or all parts for null. */
    List<PartDraft> select(@Nullable String name) throws Refusal {
        return name == null ? parts : List.of(part(name));
    }

    /** The part that an amount is about. */
    PartDraft part(@Nullable String name) throws Refusal {
        for (PartDraft part : parts) {
            if (name == null ? parts.size() == 1 : part.before.part().equals(name)) {
                return part;
            }
        }
        // A payee must not learn which other parts there are.
        requirePayerOrPayees(parts);
        throw new Refusal(
                Reason.INVALID,
                name == null
                        ? "part is required with an amount, as " + before.order() + " has several parts"
                        : "part must be one of " + before.order() + ", which has no part " + name);
    }

    void requirePayerOrPayees(List<PartDraft> of) throws Refusal {
        if (!before.anyPayerMatches(draft.authorizer.caller()::covers)) {
            for (PartDraft part : of) {
                draft.authorizer.actFor(part.payee());
            }
        }
    }

    /** Refuses while a payment is pending. */
    void requireNotPaying() throws Refusal {
        if (before.state() == OrderState.PAYING) {
            throw new Refusal(Reason.PAYMENT_IN_PROGRESS, before.order() + " is being paid");
        }
    }

    void requireNotRefunding(List<PartDraft> of) throws Refusal {
        for (PartDraft part : of) {
            if (part.refunding > 0) {
                throw new Refusal(Reason.PAYMENT_IN_PROGRESS, "a refund of " + before.order() + " is on its way");
            }
        }
    }

    void requirePayable() throws Refusal {
        for (PartDraft part : parts) {
            part.requirePayable();
        }
    }

    void move(List<PartDraft> moved, OrderMove move) throws Refusal {
        for (PartDraft part : moved) {
            String name =
                    parts.size() == 1 ? before.order() : "the part " + part.before.part() + " of " + before.order();
            part.state = move.from(part.state, name);
        }
    }

    AccountDraft escrow() {
        return escrow(draft, terms.currency());
    }

    static AccountDraft escrow(EventDraft draft, String currency) {
        return draft.ownAccount(SystemAccounts.escrow(currency, draft.context.set()), currency);
    }

    /** Finishes the draft with an open step, until whose answer the order's deadline waits. */
    EventType await(Step.Kind kind, String peer, String payee, @Nullable String counterparty, long amount)
            throws Refusal {
        step = StepPostings.id(draft, kind);
        EventType type = finish(kind.outgoing() ? EventType.ORDER_REFUNDING : EventType.ORDER_PAYING);
        StepPostings.open(draft, kind, peer, draft.account(payee), counterparty, amount);
        return type;
    }

    void stopWaiting() {
        step = null;
    }

    EventType finish(EventType type) throws Refusal {
        requireMetadataFits();
        List<OrderPart> partsAfter = new ArrayList<>(parts.size());
        for (PartDraft part : parts) {
            partsAfter.add(part.after());
        }
        OrderState state = Order.stateOf(partsAfter);
        Order after = new Order(
                        before.order(),
                        state,
                        before.version() + 1,
                        terms,
                        payer,
                        Order.sum(partsAfter, OrderPart::refunded),
                        deadlineIn(state),
                        channel,
                        charge,
                        Order.sum(partsAfter, OrderPart::chargedBack),
                        Order.sum(partsAfter, OrderPart::refunding),
                        step,
                        null,
                        null)
                .withDetails(partsAfter, sources);
        if (before.version() > 0) {
            countOpen(before, -1);
        }
        countOpen(after, 1);
        draft.order = after;
        if (before.parts() != null
                || after.parts() != null
                || draft.reverses != null
                || type == EventType.ORDER_CHARGED_BACK) {
            draft.partChanges = changes(partsAfter, type);
        }
        return type;
    }

    private void requireMetadataFits() throws Refusal {
        Map<String, String> metadata = draft.command.metadata();
        if (metadata != null && parts.size() > 1) {
            long max = CommandLimits.METADATA_OVER_LEGS
                    / parts.stream()
                            .mapToLong(part -> 1 + part.before.fees().size())
                            .sum();
            if (TextLength.of(metadata) > max) {
                throw new Refusal(
                        Reason.INVALID,
                        "metadata must be at most " + max + " characters here, as each part and fee repeats it");
            }
        }
    }

    private @Nullable Instant deadlineIn(OrderState state) {
        if (state == OrderState.PAID && before.state() != OrderState.PAID) {
            return draft.context.time().plusMillis(requireNonNull(terms.confirmWithinMillis()));
        }
        return isUnfinished(state) ? deadline : null;
    }

    private List<PartChange> changes(List<OrderPart> partsAfter, EventType type) {
        List<PartChange> changes = new ArrayList<>(parts.size());
        for (int i = 0; i < parts.size(); i++) {
            PartDraft part = parts.get(i);
            if (type == EventType.ORDER_CREATED
                    || (type == EventType.ORDER_CONFIRM_FAILED && part.state == OrderState.PAID)
                    || !part.before.equals(partsAfter.get(i))) {
                changes.add(PartChange.between(part.before, partsAfter.get(i), part.bankFee));
            }
        }
        return changes;
    }

    private static boolean isUnfinished(OrderState state) {
        return state == OrderState.CREATED || state == OrderState.PAYING || state == OrderState.PAID;
    }

    /** An account cannot be closed while the order may still pay it or give it money back. */
    private void countOpen(Order order, int change) {
        for (OrderPart part : order.allParts()) {
            // The step of a refund counts for an only payee.
            if (isUnfinished(part.state()) || (part.refunding() > 0 && parts.size() > 1)) {
                draft.existing(part.payee()).openItems += change;
            }
            for (Fee fee : part.fees()) {
                if ((isUnfinished(part.state()) || part.refunding() > 0) && !Names.isOwn(fee.to())) {
                    draft.existing(fee.to()).openItems += change;
                }
            }
        }
        if (isUnfinished(order.state()) && order.payer() != null && Names.isIn(order.payer(), draft.context.set())) {
            draft.existing(order.payer()).openItems += change;
        }
        if (order.sources() != null) {
            for (OrderSource source : order.sources()) {
                if (source.account() != null
                        && source.amount() > 0
                        && (isUnfinished(order.state()) || source.refunding() > 0)) {
                    draft.existing(source.account()).openItems += change;
                }
            }
        }
    }
}
