package dev.twinbook.ledger.rules;

import static java.util.Objects.requireNonNull;

import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.OrderSource;
import dev.twinbook.schemas.event.OrderTerms;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pays an order from its sources, all or none. While a bank is asked for the rest, the accounts' shares wait in escrow. */
public final class OrderPayments {
    private OrderPayments() {}

    /** An account that is to pay. With neither {@code amount} nor {@code upTo}, it pays the whole order, and may be in any Set. */
    public record Source(
            String account, @Nullable Long amount, @Nullable Long upTo) {}

    /**
     * With neither accounts nor a channel, the payer that the order names pays.
     *
     * @param channel pays what the accounts leave
     */
    public record PayOrder(
            String order, List<Source> accounts, @Nullable String channel) implements OrderAction {
        public static PayOrder byPayer(String order, @Nullable String payer) {
            return new PayOrder(order, payer == null ? List.of() : List.of(new Source(payer, null, null)), null);
        }

        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            OrderDraft paying = new OrderDraft(draft, order);
            List<Source> from = accounts.isEmpty() && channel == null ? List.of(namedPayer(paying)) : accounts;
            boolean payerIsSource = from.isEmpty() || paying.payer == null;
            for (Source source : from) {
                draft.authorizer.debit(source.account());
                payerIsSource |= source.account().equals(paying.payer);
            }
            if (channel != null) {
                // Paying a cent of someone else's order gives no right to charge their card for the rest.
                paying.requirePayerOrPayees(paying.parts);
            }
            paying.requireNotPaying();
            paying.move(paying.parts, OrderMove.ASK_FOR_PAYMENT);
            if (!payerIsSource) {
                throw new Refusal(Reason.PAYER_MISMATCH, order + " is to be paid by another account");
            }
            OrderTerms terms = paying.terms;
            Source first = from.isEmpty() ? null : from.get(0);
            if (first != null
                    && first.amount() == null
                    && first.upTo() == null
                    && !Names.isIn(first.account(), draft.context.set())) {
                paying.requirePayable();
                return paying.await(
                        Step.Kind.COLLECT,
                        Names.setOf(first.account()),
                        terms.payee(),
                        first.account(),
                        terms.amount());
            }
            for (Source source : from) {
                draft.account(source.account(), terms.currency());
            }
            paying.requirePayable();
            long rest = debit(draft, paying, from);
            if (channel == null && rest > 0) {
                throw from.stream().anyMatch(source -> source.upTo() != null)
                        ? new Refusal(
                                Reason.INSUFFICIENT_FUNDS, "the sources leave " + rest + " of " + order + " unpaid")
                        : new Refusal(
                                Reason.INVALID,
                                "sources must add up to the amount of " + order + ", or end with a channel");
            }
            if (channel != null && !from.isEmpty()) {
                paying.sources.add(new OrderSource(null, channel, null, rest, 0, 0));
            }
            if (channel != null && rest > 0) {
                if (rest < terms.amount()) {
                    paying.escrow().post(terms.amount() - rest);
                }
                return paying.await(Step.Kind.CHARGE, channel, terms.payee(), null, rest);
            }
            if (paying.sources.size() == 1) {
                paying.payer = paying.sources.get(0).account();
            }
            return receive(paying);
        }

        private Source namedPayer(OrderDraft paying) throws Refusal {
            if (paying.payer == null) {
                throw new Refusal(Reason.INVALID, "payer is required, as " + order + " names none");
            }
            return new Source(paying.payer, null, null);
        }
    }

    /** Takes the accounts' shares, and gives what is left to pay. */
    private static long debit(EventDraft draft, OrderDraft paying, List<Source> from) throws Refusal {
        // An up_to leaves room for the exact amounts that come after it.
        long open = paying.terms.amount();
        for (Source source : from) {
            if (source.amount() != null) {
                if (source.amount() > open) {
                    throw new Refusal(
                            Reason.INVALID,
                            "sources must not add up to more than the amount of " + paying.before.order());
                }
                open -= source.amount();
            }
        }
        paying.sources = new ArrayList<>(from.size() + 1);
        for (Source source : from) {
            AccountDraft account = draft.account(source.account());
            long share;
            if (source.amount() != null) {
                share = source.amount();
            } else {
                share = source.upTo() == null
                        ? open
                        : Math.max(0, Math.min(open, Math.min(source.upTo(), account.ownMoney())));
                open -= share;
            }
            if (share > 0) {
                account.spend(share, draft.context.day());
                account.post(-share);
            }
            paying.sources.add(new OrderSource(source.account(), null, source.upTo(), share, 0, 0));
        }
        return open;
    }

    /** Books the answer of a bank or of the payer's Set. */
    static EventType finish(EventDraft draft, Step step, boolean paid) throws Refusal {
        OrderDraft paying = new OrderDraft(draft, requireNonNull(step.order()));
        paying.stopWaiting();
        if (step.amount() < paying.terms.amount()) {
            paying.escrow().post(step.amount() - paying.terms.amount());
        }
        if (!paid) {
            for (OrderSource source : paying.sources) {
                if (source.account() != null && source.amount() > 0) {
                    AccountDraft account = draft.account(source.account());
                    account.unspend(source.amount(), step.opening().day());
                    account.post(source.amount());
                }
            }
            paying.sources = List.of();
            paying.move(paying.parts, OrderMove.DECLINE);
            return paying.finish(EventType.ORDER_PAYMENT_DECLINED);
        }
        boolean atBank = step.kind().atBank();
        if (atBank) {
            paying.channel = step.peer();
            paying.charge = step.id();
        } else {
            paying.payer = step.counterparty();
        }
        if (paying.sources.isEmpty()) {
            paying.sources =
                    List.of(new OrderSource(atBank ? null : paying.payer, paying.channel, null, step.amount(), 0, 0));
        }
        return receive(paying);
    }

    /** Credits the order's amount: to escrow, or straight to the payees where nothing is to be confirmed. */
    private static EventType receive(OrderDraft paying) throws Refusal {
        paying.move(paying.parts, paying.terms.confirmWithinMillis() == null ? OrderMove.PAY_AT_ONCE : OrderMove.PAY);
        for (PartDraft part : paying.parts) {
            part.post();
        }
        return paying.finish(EventType.ORDER_PAID);
    }
}
