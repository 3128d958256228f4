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

    /** @param keepRest whether what is not captured stays held */
    public record CaptureHold(String hold, @Nullable Long amount, boolean keepRest) implements HoldAction {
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
            if (keepRest && captured < held.amount()) {
                pay(draft, held, captured);
                long earlier = Math.max(0, spentEarlier(held) - captured);
                draft.hold = stillHeld(held, held.amount() - captured, held.deadline(), held.spentDay(), earlier);
            } else {
                finish(draft, held, Hold.State.CAPTURED, captured);
            }
            return EventType.HOLD_CAPTURED;
        }
    }

    /** What is null stays as it is. */
    public record UpdateHold(
            String hold, @Nullable Long amount, @Nullable Duration expiresIn) implements HoldAction {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            Hold held = find(draft, hold);
            draft.authorizer.debit(held.from());
            requireOpen(held);
            long wanted = amount == null ? held.amount() : amount;
            Instant deadline =
                    expiresIn == null ? held.deadline() : draft.context.time().plus(expiresIn);
            if (wanted > held.amount()) {
                long today = draft.context.day();
                AccountDraft from = draft.account(held.from());
                draft.account(held.to()).requireUnfrozen();
                from.spend(wanted - held.amount(), today);
                // Otherwise a hold could be raised past the limit in small steps.
                from.requireWithinPerPayment(wanted, 0);
                from.reserve(wanted - held.amount());
                long earlier = held.spentDay() == today ? spentEarlier(held) : held.amount();
                draft.hold = stillHeld(held, wanted, deadline, today, earlier);
            } else {
                free(draft, held, held.amount() - wanted);
                draft.hold = stillHeld(held, wanted, deadline, held.spentDay(), Math.min(wanted, spentEarlier(held)));
            }
            return EventType.HOLD_UPDATED;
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

    private static long spentEarlier(Hold hold) {
        return hold.spentEarlier() == null ? 0 : hold.spentEarlier();
    }

    private static Hold stillHeld(
            Hold hold, long amount, @Nullable Instant deadline, long spentDay, long spentEarlier) {
        return new Hold(
                hold.hold(),
                Hold.State.HELD,
                hold.from(),
                hold.to(),
                amount,
                hold.currency(),
                spentDay,
                deadline,
                spentEarlier == 0 ? null : spentEarlier);
    }

    /** Only what counted on the hold's last day goes back to that day's limit. */
    private static void free(EventDraft draft, Hold hold, long amount) throws Refusal {
        AccountDraft from = draft.account(hold.from());
        from.reserve(-amount);
        from.unspend(Math.min(amount, hold.amount() - spentEarlier(hold)), hold.spentDay());
    }

    private static void pay(EventDraft draft, Hold hold, long amount) throws Refusal {
        AccountDraft from = draft.account(hold.from());
        from.reserve(-amount);
        from.post(-amount);
        draft.account(hold.to()).post(amount);
    }

    private static void finish(EventDraft draft, Hold hold, Hold.State state, long captured) throws Refusal {
        free(draft, hold, hold.amount() - captured);
        pay(draft, hold, captured);
        draft.account(hold.from()).openItems--;
        draft.account(hold.to()).openItems--;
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
