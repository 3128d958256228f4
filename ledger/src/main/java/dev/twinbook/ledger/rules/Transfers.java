package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.reply.Reason;
import java.time.LocalDate;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The commands that move money at once. */
public final class Transfers {
    private Transfers() {}

    public record Transfer(List<Leg> legs, @Nullable LocalDate effectiveOn) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            for (Leg leg : legs) {
                draft.authorizer.move(leg);
            }
            EffectiveDates.apply(draft, effectiveOn);
            for (Leg leg : legs) {
                move(draft, leg, true);
            }
            return EventType.TRANSFERRED;
        }

        @Override
        public void prefetch(BiConsumer<StateTable<?>, String> read) {
            for (Leg leg : legs) {
                read.accept(StateTable.ACCOUNTS, leg.from());
                read.accept(StateTable.ACCOUNTS, leg.to());
            }
        }
    }

    /** @param most the leg with the largest amount that may move */
    public record TransferUpTo(Leg most, @Nullable LocalDate effectiveOn) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            return decide(draft, most.amount());
        }

        /** @param limit at most the leg's amount; an approval allows only what its approver saw */
        EventType decide(EventDraft draft, long limit) throws Refusal {
            draft.authorizer.move(most);
            EffectiveDates.apply(draft, effectiveOn);
            AccountDraft from = draft.account(most.from(), most.currency());
            draft.account(most.to(), most.currency()).requireUnfrozen();
            from.requireUnfrozen();
            from.requireOwnMoney(1);
            long amount = Math.min(limit, from.ownMoney());
            move(draft, new Leg(most.from(), most.to(), amount, most.currency()), true);
            draft.upTo = most.amount();
            return EventType.TRANSFERRED;
        }

        @Override
        public void prefetch(BiConsumer<StateTable<?>, String> read) {
            read.accept(StateTable.ACCOUNTS, most.from());
            read.accept(StateTable.ACCOUNTS, most.to());
        }
    }

    public record Reverse(String transfer, @Nullable LocalDate effectiveOn) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            IdempotencyRecord remembered = draft.state.get(StateTable.IDEMPOTENCY_RECORDS, transfer);
            if (remembered == null || remembered.legs().isEmpty()) {
                throw new Refusal(
                        Reason.UNKNOWN_TRANSFER, "no accepted transfer within this Set has the id " + transfer);
            }
            for (Leg leg : remembered.legs()) {
                draft.authorizer.move(leg.reversed());
            }
            if (remembered.reversed()) {
                throw new Refusal(Reason.ALREADY_REVERSED, transfer + " was already reversed");
            }
            EffectiveDates.applyToReversal(draft, effectiveOn, remembered.effectiveDay(draft.context.zone()));
            for (int i = remembered.legs().size() - 1; i >= 0; i--) {
                move(draft, remembered.legs().get(i).reversed(), false);
            }
            draft.reverses = transfer;
            draft.originalReference = remembered.reference();
            return EventType.TRANSFER_REVERSED;
        }
    }

    /** A frozen account takes no new payment, but does take its own money back. */
    private static void move(EventDraft draft, Leg leg, boolean newPayment) throws Refusal {
        AccountDraft from = draft.account(leg.from(), leg.currency());
        AccountDraft to = draft.account(leg.to(), leg.currency());
        if (newPayment) {
            to.requireUnfrozen();
        }
        from.spend(leg.amount(), draft.context.day());
        from.post(-leg.amount());
        to.post(leg.amount());
    }
}
