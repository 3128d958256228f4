package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.Sha256;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Status;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What opening and finishing a step do to the books, whoever the other side is. */
final class StepPostings {
    private static final int ID_BYTES = 16;

    private StepPostings() {}

    /** No seq goes into it, so a command that is sent again after a restore is still one payment to a bank. */
    static String id(EventDraft draft, Step.Kind kind) {
        return id(draft.context.set(), draft.command.id(), kind);
    }

    static String id(String set, String command, Step.Kind kind) {
        String source = set + '\0' + command + '\0' + kind.name();
        return HexFormat.of().formatHex(Sha256.of(source), 0, ID_BYTES);
    }

    /** Leaves the command pending. Outgoing money must have been debited, and a waiting order must be in the draft. */
    static void open(
            EventDraft draft,
            Step.Kind kind,
            String peer,
            AccountDraft account,
            @Nullable String counterparty,
            long amount)
            throws Refusal {
        String order = draft.order == null ? null : draft.order.order();
        Step step = new Step(
                id(draft, kind),
                kind,
                Step.State.OPEN,
                peer,
                account.name,
                counterparty,
                order,
                amount,
                account.currency,
                draft.opening(),
                null,
                null,
                null);
        if (kind.outgoing()) {
            inFlight(draft, step).post(amount);
        }
        account.openItems++;
        draft.steps = List.of(step);
        draft.status = Status.PENDING;
    }

    /**
     * Books an open step's outcome, and answers the command that opened it.
     *
     * @param declined the other side's refusal; null if it did as it was asked
     * @throws Refusal only if a balance would overflow; the step then stays open
     */
    static EventType finish(EventDraft draft, Step step, Step.State next, @Nullable Refusal declined) throws Refusal {
        boolean done = declined == null;
        AccountDraft account = draft.account(step.account());
        account.openItems--;
        if (step.kind().outgoing()) {
            inFlight(draft, step).post(-step.amount());
        }
        if (declined == null) {
            farSide(draft, step).post(sent(step));
        } else {
            draft.reject(declined);
        }
        draft.answers = step.opening();
        Step.Outcome outcome = done ? Step.Outcome.SUCCEEDED : Step.Outcome.FAILED;
        draft.steps = List.of(step.in(next, outcome, step.note()));
        return switch (step.kind()) {
            case TRANSFER -> done ? EventType.TRANSFER_ARRIVED : giveBack(account, step, EventType.TRANSFER_RETURNED);
            case PAYOUT -> done ? EventType.PAYOUT_PAID : giveBack(account, step, EventType.PAYOUT_RETURNED);
            case COLLECT, CHARGE -> OrderPayments.finish(draft, step, done);
            case REFUND, BANK_REFUND -> OrderRefunds.finish(draft, step, done);
        };
    }

    /** Makes the channel's or clearing account agree with a peer that did the opposite of what was booked. */
    static EventType dispute(EventDraft draft, Step step) throws Refusal {
        long correction = step.outcome() == Step.Outcome.FAILED ? sent(step) : -sent(step);
        farSide(draft, step).post(correction);
        suspense(draft, step.currency()).post(-correction);
        return change(draft, step.in(Step.State.DISPUTED, step.outcome(), step.note()), EventType.STEP_DISPUTED);
    }

    static AccountDraft suspense(EventDraft draft, String currency) {
        return draft.ownAccount(SystemAccounts.suspense(currency, draft.context.set()), currency);
    }

    /** Changes a step without moving money. */
    static EventType change(EventDraft draft, Step step, EventType type) {
        draft.steps = List.of(step);
        return type;
    }

    static AccountDraft clearing(EventDraft draft, String peer, String currency) {
        return draft.ownAccount(SystemAccounts.clearing(peer, currency, draft.context.set()), currency);
    }

    static AccountDraft channel(EventDraft draft, String channel, String currency) {
        return draft.ownAccount(SystemAccounts.channel(channel, currency, draft.context.set()), currency);
    }

    static EventType giveBack(AccountDraft account, Step step, EventType type) throws Refusal {
        account.unspend(step.amount(), step.opening().day());
        account.post(step.amount());
        return type;
    }

    private static long sent(Step step) {
        return step.kind().outgoing() ? step.amount() : -step.amount();
    }

    private static AccountDraft farSide(EventDraft draft, Step step) {
        return step.kind().atBank()
                ? channel(draft, step.peer(), step.currency())
                : clearing(draft, step.peer(), step.currency());
    }

    private static AccountDraft inFlight(EventDraft draft, Step step) {
        return draft.ownAccount(SystemAccounts.inFlight(step.currency(), draft.context.set()), step.currency());
    }
}
