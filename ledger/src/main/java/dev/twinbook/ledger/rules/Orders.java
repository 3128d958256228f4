package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Fee;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderPart;
import dev.twinbook.schemas.event.OrderState;
import dev.twinbook.schemas.event.OrderTerms;
import dev.twinbook.schemas.reply.Reason;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that create, confirm and cancel an order. {@link OrderMove} says which may follow which. */
public final class Orders {
    private Orders() {}

    /** @param parts as {@link OrderPart#created} makes them; their amounts together fit in 64 bits */
    public record CreateOrder(
            String order,
            List<OrderPart> parts,
            String currency,
            @Nullable String payer,
            Duration payWithin,
            @Nullable Duration confirmWithin)
            implements OrderAction {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            for (OrderPart part : parts) {
                draft.authorizer.actForEither(part.payee(), payer);
                draft.authorizer.credit(part.payee());
                for (Fee fee : part.fees()) {
                    draft.authorizer.credit(fee.to());
                }
            }
            if (draft.state.get(StateTable.ORDERS, order) != null) {
                throw new Refusal(Reason.ORDER_EXISTS, order + " already exists");
            }
            Instant now = draft.context.time();
            OrderTerms terms = new OrderTerms(
                    parts.get(0).payee(),
                    Order.sum(parts, OrderPart::amount),
                    currency,
                    Order.sum(parts, OrderPart::fee),
                    confirmWithin == null ? null : confirmWithin.toMillis(),
                    now,
                    draft.command.reference(),
                    draft.command.metadata());
            OrderDraft created = new OrderDraft(
                    draft,
                    new Order(
                                    order,
                                    OrderState.CREATED,
                                    0,
                                    terms,
                                    payer,
                                    0,
                                    now.plus(payWithin),
                                    null,
                                    null,
                                    0,
                                    0,
                                    null,
                                    null,
                                    null)
                            .withDetails(parts, List.of()));
            created.requirePayable();
            if (payer != null && Names.isIn(payer, draft.context.set())) {
                draft.account(payer, currency);
            }
            return created.finish(EventType.ORDER_CREATED);
        }
    }

    /** @param part null for every part that is in escrow */
    public record ConfirmOrder(String order, @Nullable String part) implements OrderAction {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            OrderDraft confirming = new OrderDraft(draft, order);
            List<PartDraft> parts = confirming.select(part);
            confirming.requirePayerOrPayees(parts);
            confirming.requireNotRefunding(parts);
            return confirm(confirming, parts);
        }
    }

    public record CancelOrder(String order) implements OrderAction {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            OrderDraft cancelling = new OrderDraft(draft, order);
            cancelling.requirePayerOrPayees(cancelling.parts);
            cancelling.requireNotPaying();
            cancelling.move(cancelling.parts, OrderMove.CANCEL);
            return cancelling.finish(EventType.ORDER_CANCELLED);
        }
    }

    static EventType passDeadline(EventDraft draft, String order) throws Refusal {
        OrderDraft due = new OrderDraft(draft, order);
        if (due.before.state() == OrderState.CREATED) {
            due.move(due.parts, OrderMove.CANCEL);
            return due.finish(EventType.ORDER_EXPIRED);
        }
        try {
            return confirm(due, due.parts);
        } catch (Refusal overflow) {
            // The deadline must still go, or it would fire for ever. The order can be confirmed or refunded later.
            draft.startOver();
            OrderDraft stuck = new OrderDraft(draft, order);
            stuck.deadline = null;
            return stuck.finish(EventType.ORDER_CONFIRM_FAILED);
        }
    }

    private static EventType confirm(OrderDraft order, List<PartDraft> selected) throws Refusal {
        List<PartDraft> inEscrow = new ArrayList<>(selected);
        inEscrow.removeIf(part -> part.state != OrderState.PAID);
        order.move(inEscrow.isEmpty() ? selected : inEscrow, OrderMove.CONFIRM);
        for (PartDraft part : inEscrow) {
            part.post();
        }
        return order.finish(EventType.ORDER_CONFIRMED);
    }
}
