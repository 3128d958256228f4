package dev.twinbook.ledger.rules;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The commands that decide an approval. Each one's event is followed at once by the {@link #conclusion}. */
public final class Approvals {
    private static final Action UNREADABLE = draft -> {
        throw new Refusal(Reason.VERSION_CONFLICT, "another version of Twinbook took it; send it again under a new id");
    };

    private Approvals() {}

    public record Approve(String command, @Nullable String reason) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            Approval waiting = findForCaller(draft, command);
            if (draft.authorizer.caller().isRelatedTo(waiting.maker(), waiting.creators())) {
                throw new Refusal(
                        Reason.FORBIDDEN,
                        "someone else must approve it: you sent it, or count as its maker because of who made your token or the maker's");
            }
            return close(draft, waiting.in(Approval.State.APPROVED, reason));
        }
    }

    /** The maker may decline too, and so take the command back. */
    public record Decline(String command, @Nullable String reason) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            return close(draft, findForCaller(draft, command).in(Approval.State.DECLINED, reason));
        }
    }

    static EventType expire(EventDraft draft, String command) throws Refusal {
        return close(draft, find(draft, command).in(Approval.State.EXPIRED, null));
    }

    static EventType close(EventDraft draft, Approval decided) {
        draft.approval = decided;
        return switch (decided.state()) {
            case APPROVED -> EventType.APPROVAL_GRANTED;
            case DECLINED -> EventType.APPROVAL_DECLINED;
            case EXPIRED -> EventType.APPROVAL_EXPIRED;
            case PENDING -> throw new IllegalArgumentException(decided.command() + " is not decided");
        };
    }

    static Approval find(EventDraft draft, String command) throws Refusal {
        IdempotencyRecord known = draft.state.get(StateTable.IDEMPOTENCY_RECORDS, command);
        Approval waiting =
                known == null ? null : draft.state.get(StateTable.APPROVALS, ApprovalPage.keyOf(known.seq()));
        if (waiting != null) {
            return waiting;
        }
        Caller caller = draft.authorizer.caller();
        throw known != null && (caller.covers(command) || known.isFrom(caller))
                ? new Refusal(Reason.ILLEGAL_TRANSITION, command + " does not await an approval")
                : new Refusal(
                        Reason.UNKNOWN_APPROVAL,
                        "no command " + command + " awaits an approval in the Set " + draft.context.set());
    }

    private static Approval findForCaller(EventDraft draft, String command) throws Refusal {
        Caller caller = draft.authorizer.caller();
        if (draft.context.set().equals(Names.CONTROL_SET)
                && !(caller.admin() && caller.prefixes().isEmpty())) {
            throw new Refusal(
                    Reason.FORBIDDEN, "only a token with the admin scope, and no prefixes, may decide this approval");
        }
        Approval waiting = find(draft, command);
        requireCouldHaveSent(draft, waiting);
        return waiting;
    }

    private static void requireCouldHaveSent(EventDraft draft, Approval waiting) throws Refusal {
        Caller caller = draft.authorizer.caller();
        Action action = ApprovalTypes.actionOf(waiting);
        if (action == null || Names.isOwn(waiting.command())) {
            // Settling, adjusting and the control Set's changes are calls that take no token with prefixes.
            if (!caller.finance() || !caller.prefixes().isEmpty()) {
                throw new Refusal(
                        Reason.FORBIDDEN,
                        "only a token with the finance or the admin scope, and no prefixes, may decide this approval");
            }
            return;
        }
        Refusal forbidden = Rules.forbidden(
                new EventDraft(draft.state, caller, commandOf(waiting, action, draft.context), draft.context));
        if (forbidden != null) {
            throw forbidden;
        }
    }

    /**
     * The event that answers the command which waited, as its maker's.
     *
     * @param decidedBy the event that decided the approval
     * @param settled as for {@link LostSteps.Reopen}
     */
    static Event conclusion(
            StateView state,
            Event decidedBy,
            Approval decided,
            Step.@Nullable Outcome settled,
            DecisionContext context) {
        Action action = ApprovalTypes.actionOf(decided);
        // The maker's other rights were checked with the request.
        Caller maker = new Caller(decided.opening().origin(), decided.admin(), List.of()).withFinance();
        EventDraft draft = new EventDraft(
                state, maker, commandOf(decided, action == null ? UNREADABLE : action, context), context);
        try {
            requireApproved(decided, decidedBy.origin().token());
            EventType type = doAsPlanned(draft, decided);
            if (settled != null && !draft.steps.isEmpty()) {
                draft.steps = List.of(draft.steps.get(0).in(Step.State.OPEN, settled, null));
            }
            return draft.toEvent(type);
        } catch (Refusal refusal) {
            return draft.toRejection(refusal);
        }
    }

    private static void requireApproved(Approval decided, String by) throws Refusal {
        if (decided.state() == Approval.State.EXPIRED) {
            throw new Refusal(
                    Reason.EXPIRED, "nobody approved it within " + ApprovalRequests.LIFETIME.toDays() + " days");
        }
        if (decided.state() == Approval.State.DECLINED) {
            throw new Refusal(
                    Reason.DECLINED, by + " declined it" + (decided.reason() == null ? "" : ": " + decided.reason()));
        }
    }

    /** Runs the command's rule on today's state, and lets it do no more than the approver saw. */
    private static EventType doAsPlanned(EventDraft draft, Approval approved) throws Refusal {
        Action action = draft.command.action();
        if (action instanceof Transfers.TransferUpTo sweep) {
            return sweep.decide(draft, approved.amounts().get(0).amount());
        }
        EventType type = action.decide(draft);
        Event planned = draft.toEvent(type);
        if (!isWithin(ApprovalAmounts.of(approved.type(), action, planned, draft.state), approved.amounts())
                || hasOtherAccounts(planned, approved)) {
            throw new Refusal(
                    Reason.VERSION_CONFLICT,
                    "it would now move more than was approved, or other money; send it again under a new id");
        }
        return type;
    }

    private static boolean isWithin(Map<String, Long> amounts, List<Approval.Amount> approved) {
        Map<String, Long> most = approved.stream().collect(toMap(Approval.Amount::currency, Approval.Amount::amount));
        return amounts.entrySet().stream()
                .allMatch(amount -> amount.getValue() <= most.getOrDefault(amount.getKey(), 0L));
    }

    /**
     * After an accepted loss, a name in the command may stand for another transfer or hold. An order's accounts change in
     * any case, as when its money has left escrow.
     */
    private static boolean hasOtherAccounts(Event planned, Approval approved) {
        Set<String> shown =
                approved.entries().stream().map(Approval.PlannedEntry::account).collect(toSet());
        return planned.order() == null
                && !planned.entries().stream().map(Entry::account).allMatch(shown::contains);
    }

    private static Command commandOf(Approval approval, Action action, DecisionContext context) {
        Step.Opening opening = approval.opening();
        return new Command(
                opening.command(), context.set(), opening.digest(), opening.reference(), approval.metadata(), action);
    }
}
