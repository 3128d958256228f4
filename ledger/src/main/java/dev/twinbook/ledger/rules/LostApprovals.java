package dev.twinbook.ledger.rules;

import static java.util.Objects.requireNonNull;

import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Restores the requests and decisions that an accepted loss took out of a Set's log, each as that of whoever made it. */
public final class LostApprovals {
    private LostApprovals() {}

    static Command restore(Event lost, Step.@Nullable Outcome settled) {
        Approval approval = requireNonNull(lost.approval());
        Action action = approval.state() == Approval.State.PENDING
                ? new RequestAgain(approval)
                : new DecideAgain(approval, lost.origin(), settled);
        return new Command(lost.command(), lost.set(), lost.digest(), lost.reference(), lost.metadata(), action);
    }

    /** Nobody could decide it while it was lost, so it gets its whole lifetime again. */
    public record RequestAgain(Approval lost) implements Action {
        @Override
        public EventType decide(EventDraft draft) {
            draft.origin = lost.opening().origin();
            return ApprovalRequests.await(
                    draft,
                    lost.requestedAgain(
                            draft.context.seq(), draft.context.time().plus(ApprovalRequests.LIFETIME)));
        }
    }

    /** @param settled as for {@link LostSteps.Reopen} */
    public record DecideAgain(Approval lost, Origin by, Step.@Nullable Outcome settled) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            Approval waiting = Approvals.find(draft, lost.command());
            if (!Objects.equals(waiting.opening().digest(), lost.opening().digest())
                    || !waiting.maker().equals(lost.maker())
                    || !waiting.action().equals(lost.action())
                    || !waiting.entries().equals(lost.entries())) {
                throw new Refusal(Reason.ILLEGAL_TRANSITION, lost.command() + " is now another command");
            }
            draft.origin = by;
            return Approvals.close(draft, waiting.in(lost.state(), lost.reason()));
        }

        @Override
        public boolean remembersRejection() {
            return false;
        }
    }
}
