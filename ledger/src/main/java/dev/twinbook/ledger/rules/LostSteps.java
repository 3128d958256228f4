package dev.twinbook.ledger.rules;

import static java.util.Objects.requireNonNull;

import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Cause;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderPart;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Status;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Restores the parts of steps that an accepted loss took out of a Set's log. The other side may have acted on them, so
 * they cannot simply be decided anew. Each command is safe to repeat.
 */
public final class LostSteps {
    /** What a lost event was to its step. Another Set's answer is no such part, since the saga asks for it again. */
    public enum Part {
        /** This Set asked a bank or another Set for something. */
        OPENING,
        /** This Set did or refused what another Set asked. */
        DELIVERY,
        /** This Set put a payout in a payment file. */
        FILING,
        /** This Set booked what a bank said. */
        BANK_ANSWER,
        /** Not a step's part, but restored in the same way: see {@link LostApprovals}. */
        APPROVAL
    }

    private LostSteps() {}

    /** Null for an event that {@link #restore} does not take. */
    public static @Nullable Part partOf(Event event) {
        if (event.ofBatchMember()) {
            // It is sent again with its batch.
            return null;
        }
        if (event.approval() != null) {
            // The operator changes the control Set again.
            return event.set().equals(Names.CONTROL_SET) ? null : Part.APPROVAL;
        }
        if (event.steps().isEmpty()) {
            return event.cause() == null ? null : Part.DELIVERY;
        }
        if (event.status() == Status.PENDING) {
            return Part.OPENING;
        }
        if (event.type() == EventType.PAYOUT_FILED) {
            return Part.FILING;
        }
        if (event.reverses() != null && event.digest() != null) {
            // A client's command booked this return, and is sent again like any other.
            return null;
        }
        Step step = event.steps().get(0);
        boolean answered = step.state() == Step.State.CLOSED && event.type() != EventType.STEP_RESOLVED;
        return step.kind().atBank() && (answered || event.type() == EventType.STEP_DISPUTED) ? Part.BANK_ANSWER : null;
    }

    /**
     * The command that puts a lost event back. If an opening's is rejected, {@link #withdraw} must follow.
     *
     * @param settled for an opening, the outcome that an operator gave its step later in the lost events
     */
    public static Command restore(Event lost, Step.@Nullable Outcome settled) {
        return switch (requireNonNull(partOf(lost), "the event is no part of a step")) {
            case OPENING -> underItsId(lost, new Reopen(lost.steps().get(0), settled, lost.order()));
            case DELIVERY -> underItsId(lost, delivery(lost));
            case APPROVAL -> LostApprovals.restore(lost, settled);
            case FILING -> filing(lost.steps().get(0));
            case BANK_ANSWER -> bankAnswer(lost, lost.steps().get(0));
        };
    }

    /** For a step that cannot be opened again, although its peer may have done it. */
    public static Command withdraw(Step lost) {
        return new Command(
                Names.OWN + "lost-step." + lost.id(),
                Names.setOf(lost.account()),
                lost.opening().digest(),
                lost.opening().reference(),
                null,
                new Withdraw(lost));
    }

    /** Whether two steps move the same money, however far each has come. */
    public static boolean isSamePayment(Step step, Step lost) {
        return step.openedBy(lost.opening())
                .in(Step.State.OPEN, null, null)
                .with(lost.details())
                .equals(lost.in(Step.State.OPEN, null, null));
    }

    private static Command filing(Step lost) {
        return Command.repeatable(
                Names.ofStep(lost.id()),
                Names.setOf(lost.account()),
                new Refile(lost.id(), requireNonNull(lost.details().file())));
    }

    /** Puts a payout back in its lost file. Of several lost filings, the last is the one whose file may be finished. */
    public record Refile(String step, String file) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            String current = BankSteps.find(draft, step).details().file();
            // File ids begin with their time, so an old filing never replaces a newer one.
            if (current != null && current.compareTo(file) >= 0) {
                throw new Refusal(Reason.ILLEGAL_TRANSITION, "the step " + step + " is in the file " + current);
            }
            return new FiledPayouts.FilePayout(step, file, current).decide(draft);
        }
    }

    private static Command underItsId(Event lost, Action action) {
        return new Command(
                lost.command(), lost.set(), requireNonNull(lost.digest()), lost.reference(), lost.metadata(), action);
    }

    private static Action delivery(Event lost) {
        Cause cause = requireNonNull(lost.cause());
        if (lost.reason() != null) {
            return new BetweenSets.Refuse(lost.reason(), Objects.toString(lost.message(), ""), cause);
        }
        Entry entry = lost.entries().stream()
                .filter(posted -> !SystemAccounts.isInTransit(posted.account()))
                .findFirst()
                .orElseThrow();
        return new Redeliver(entry.account(), entry.amount(), entry.currency(), cause);
    }

    private static Command bankAnswer(Event lost, Step step) {
        if (step.details().byFile() && lost.reverses() != null) {
            return new FiledPayouts.OnStatement(step.id(), true, Returns.payoutFee(lost), lost.effectiveOn())
                    .command(lost.set());
        }
        boolean contradicts = lost.type() == EventType.STEP_DISPUTED;
        boolean succeeded = (step.outcome() == Step.Outcome.SUCCEEDED) != contradicts;
        BankSteps.BankAnswered answer = new BankSteps.BankAnswered(
                step.id(),
                step.peer(),
                step.amount(),
                step.currency(),
                succeeded ? Step.Outcome.SUCCEEDED : Step.Outcome.FAILED,
                Objects.toString(lost.message(), "the bank declined it"));
        return Command.repeatable(
                Names.ofStep(step.id()),
                lost.set(),
                contradicts || lost.reverses() != null ? answer : new FirstAnswer(answer));
    }

    /**
     * Decides a step's command anew, under its old id. The step gets its old id too, so the peer does it once.
     *
     * @param settled if given, the step is never sent, since the operator who settled it may have paid by other means
     */
    public record Reopen(
            Step lost,
            Step.@Nullable Outcome settled,
            @Nullable Order order) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            EventType type = command().decide(draft);
            if (draft.steps.isEmpty() || !isSamePayment(draft.steps.get(0), lost)) {
                throw new Refusal(Reason.ILLEGAL_TRANSITION, lost.order() + " has changed since this command was lost");
            }
            draft.steps = List.of(draft.steps.get(0).in(Step.State.OPEN, settled, null));
            return type;
        }

        private Action command() {
            return switch (lost.kind()) {
                case TRANSFER ->
                    new BetweenSets.SendTransfer(
                            new Leg(lost.account(), counterparty(), lost.amount(), lost.currency()));
                case PAYOUT ->
                    new BankSteps.Payout(
                            lost.account(),
                            lost.peer(),
                            lost.amount(),
                            lost.currency(),
                            counterparty(),
                            lost.details().name(),
                            lost.details().byFile());
                case COLLECT -> OrderPayments.PayOrder.byPayer(requireNonNull(lost.order()), counterparty());
                case CHARGE -> charge(requireNonNull(order));
                case REFUND, BANK_REFUND -> refund(requireNonNull(order));
            };
        }

        /** Each account pays exactly what it had paid, so that the bank is asked for the same rest. */
        private Action charge(Order paying) {
            List<OrderPayments.Source> accounts = paying.allSources().stream()
                    .filter(source -> source.account() != null && source.amount() > 0)
                    .map(source -> new OrderPayments.Source(requireNonNull(source.account()), source.amount(), null))
                    .toList();
            return new OrderPayments.PayOrder(paying.order(), accounts, lost.peer());
        }

        private static Action refund(Order refunding) {
            List<OrderPart> parts = refunding.allParts().stream()
                    .filter(part -> part.refunding() > 0)
                    .toList();
            return parts.size() == 1
                    ? new OrderRefunds.RefundOrder(
                            refunding.order(),
                            refunding.refunding(),
                            parts.get(0).part())
                    : new OrderRefunds.RefundOrder(refunding.order(), null, null);
        }

        private String counterparty() {
            return requireNonNull(lost.counterparty());
        }
    }

    /**
     * Lists the step as settled and failed, which is what the books say. The saga then asks the peer without sending it,
     * and if the peer has done it, that is a dispute.
     */
    public record Withdraw(Step lost) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            // Neither refusal is remembered. A command that is still undecided could yet open the step itself.
            if (draft.state.get(StateTable.IDEMPOTENCY_RECORDS, lost.opening().command()) == null) {
                throw new Refusal(Reason.INVALID, "the step's command has not been decided again");
            }
            if (draft.state.get(StateTable.STEPS, lost.id()) != null
                    || draft.state.get(StateTable.PAST_STEPS, lost.id()) != null) {
                throw new Refusal(Reason.INVALID, "the step " + lost.id() + " was opened again");
            }
            Step.Opening was = lost.opening();
            DecisionContext now = draft.context;
            Step.Opening here = new Step.Opening(
                    was.command(),
                    was.digest(),
                    was.origin(),
                    was.reference(),
                    now.generation(),
                    now.seq(),
                    was.time(),
                    was.day());
            draft.steps = List.of(lost.openedBy(here)
                    .in(Step.State.SETTLED, Step.Outcome.FAILED, "its command was lost, and then rejected"));
            return EventType.STEP_SETTLED;
        }
    }

    /**
     * The other Set has booked this, so no freeze, limit, closing or lack of funds can stop it. Suspense stands in for an
     * account that no longer exists in that currency.
     *
     * @param amount positive for a credit
     */
    public record Redeliver(String account, long amount, String currency, Cause cause) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            draft.cause = cause;
            Account stored = draft.state.get(StateTable.ACCOUNTS, account);
            AccountDraft here = stored != null && stored.currency().equals(currency)
                    ? draft.debtor(account)
                    : StepPostings.suspense(draft, currency);
            AccountDraft clearing = StepPostings.clearing(draft, cause.set(), currency);
            (amount > 0 ? clearing : here).post(-Math.abs(amount));
            (amount > 0 ? here : clearing).post(Math.abs(amount));
            return amount > 0 ? EventType.MONEY_RECEIVED : EventType.MONEY_COLLECTED;
        }
    }

    /** A bank's old answer counts only if the bank has given no newer one. */
    public record FirstAnswer(BankSteps.BankAnswered answer) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            Step listed = draft.state.get(StateTable.STEPS, answer.step());
            if (listed == null || !listed.state().unanswered()) {
                throw new Refusal(Reason.ILLEGAL_TRANSITION, "the step " + answer.step() + " awaits no answer");
            }
            return answer.decide(draft);
        }
    }
}
