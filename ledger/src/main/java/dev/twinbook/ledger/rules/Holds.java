package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Hold;
import dev.twinbook.schemas.reply.Reason;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The commands that reserve money, and later move or free it. */
public final class Holds {
    private Holds() {}

    public record PlaceHold(String hold, Leg leg, @Nullable Duration expiresIn) implements HoldAction {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            draft.authorizer.move(leg);
            if (draft.state.get(StateTable.HOLDS, hold) != null) {
                throw new Refusal(Reason.HOLD_EXISTS, hold + " already exists");
            }
            AccountDraft from = draft.account(leg.from(), leg.currency());
            AccountDraft to = draft.account(leg.to(), leg.currency());
            to.requireUnfrozen();
            from.spend(leg.amount(), draft.context.day());
            from.reserve(leg.amount());
            from.openItems++;
            to.openItems++;
            Instant deadline = expiresIn == null ? null : draft.context.time().plus(expiresIn);
            draft.hold = new Hold(
                    hold,
                    Hold.State.HELD,
                    from.name,
                    to.name,
                    leg.amount(),
                    leg.currency(),
                    draft.context.day(),
                    deadline,
                    null);
            return EventType.HOLD_PLACED;
        }
    }

    public record CaptureHold(String hold, @Nullable Long amount) implements HoldAction {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            Hold held = find(draft, hold);
            draft.authorizer.debit(held.from());
            requireOpen(held);
            long captured = amount == null ? held.amount() : amount;
            if (captured > held.amount()) {
                throw new Refusal(Reason.CAPTURE_EXCEEDS_HOLD, hold + " holds only " + held.amount());
            }
            draft.account(held.from()).requireUnfrozen();
            finish(draft, held, Hold.State.CAPTURED, captured);
            return EventType.HOLD_CAPTURED;
        }
    }

    public record ReleaseHold(String hold) implements HoldAction {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            Hold held = find(draft, hold);
            draft.authorizer.actForEither(held.from(), held.to());
            requireOpen(held);
            finish(draft, held, Hold.State.RELEASED, 0);
            return EventType.HOLD_RELEASED;
        }
    }

    static EventType expire(EventDraft draft, String hold) throws Refusal {
        finish(draft, find(draft, hold), Hold.State.EXPIRED, 0);
        return EventType.HOLD_EXPIRED;
    }

    private static Hold find(EventDraft draft, String name) throws Refusal {
        Hold hold = draft.state.get(StateTable.HOLDS, name);
        if (hold == null) {
            throw new Refusal(Reason.UNKNOWN_HOLD, "there is no hold " + name);
        }
        return hold;
    }

    private static void requireOpen(Hold hold) throws Refusal {
        if (hold.state() != Hold.State.HELD) {
            throw new Refusal(Reason.ILLEGAL_TRANSITION, hold.hold() + " is already " + EnumNames.of(hold.state()));
        }
    }

    private static void finish(EventDraft draft, Hold hold, Hold.State state, long captured) throws Refusal {
        AccountDraft from = draft.account(hold.from());
        AccountDraft to = draft.account(hold.to());
        from.reserve(-hold.amount());
        from.unspend(hold.amount() - captured, hold.spentDay());
        from.post(-captured);
        to.post(captured);
        from.openItems--;
        to.openItems--;
        draft.hold = new Hold(
                hold.hold(),
                state,
                hold.from(),
                hold.to(),
                hold.amount(),
                hold.currency(),
                hold.spentDay(),
                null,
                null);
    }
}
