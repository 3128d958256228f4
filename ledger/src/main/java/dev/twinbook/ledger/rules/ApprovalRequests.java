package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.event.Setting;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Status;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Holds back a command that needs an approval. */
final class ApprovalRequests {
    static final Duration LIFETIME = Duration.ofDays(7);

    private ApprovalRequests() {}

    /** The planned event, or else the request for an approval that takes its place. */
    static Event screen(EventDraft draft, Event planned) {
        ApprovalPolicy policy = draft.context.approvals();
        if (policy.rules().isEmpty() || planned.origin().via() == Origin.Via.SYSTEM) {
            return planned;
        }
        List<String> types = ApprovalTypes.of(draft.command, planned, draft.state);
        for (String type : types) {
            if (policy.names(type) && policy.requiresApproval(type, amountsSoFar(draft, type, planned))) {
                return request(draft, types.get(0), planned);
            }
        }
        return planned;
    }

    /** A batch is one command, so its members' amounts add up. */
    private static Map<String, Long> amountsSoFar(EventDraft draft, String type, Event planned) {
        Map<String, Long> own = ApprovalAmounts.of(type, draft.command.action(), planned, draft.state);
        if (draft.amountsInBatch == null || own.isEmpty()) {
            return own;
        }
        Map<String, Long> all = draft.amountsInBatch.computeIfAbsent(type, unused -> new HashMap<>());
        own.forEach((currency, amount) -> all.merge(currency, amount, ApprovalAmounts::add));
        return all;
    }

    private static Event request(EventDraft draft, String type, Event planned) {
        Action action = draft.command.action();
        Caller maker = draft.authorizer.caller();
        Setting previous = action instanceof PutSetting put ? draft.state.get(StateTable.SETTINGS, put.key()) : null;
        Approval approval = new Approval(
                draft.opening(),
                maker.creators(),
                maker.admin(),
                draft.command.metadata(),
                type,
                ApprovalTypes.kindOf(action),
                Json.write(action),
                entriesOf(planned),
                amountsOf(type, action, planned, draft.state),
                previous == null ? null : previous.value(),
                draft.context.seq(),
                draft.context.time().plus(LIFETIME),
                Approval.State.PENDING,
                null);
        draft.startOver();
        return draft.toEvent(await(draft, approval));
    }

    static EventType await(EventDraft draft, Approval approval) {
        draft.approval = approval;
        draft.status = Status.PENDING;
        draft.refusal = new Refusal(Reason.AWAITING_APPROVAL, "someone else must approve it; see 'twinbook approvals'");
        return EventType.APPROVAL_REQUESTED;
    }

    static List<Approval.PlannedEntry> entriesOf(Event planned) {
        return planned.entries().stream().map(Approval.PlannedEntry::of).toList();
    }

    private static List<Approval.Amount> amountsOf(String type, Action action, Event planned, StateView before) {
        return ApprovalAmounts.of(type, action, planned, before).entrySet().stream()
                .map(amount -> new Approval.Amount(amount.getKey(), amount.getValue()))
                .toList();
    }
}
