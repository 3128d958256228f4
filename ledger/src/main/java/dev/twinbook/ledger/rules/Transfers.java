package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.reply.Reason;
import java.util.List;
import java.util.function.BiConsumer;

/** The commands that move money at once. */
public final class Transfers {
    private Transfers() {}

    public record Transfer(List<Leg> legs) implements Action {
        @Override
        public EventType decide(Draft draft) throws Refusal {
            for (Leg leg : legs) {
                draft.permit.move(leg);
            }
            for (Leg leg : legs) {
                move(draft, leg, true);
            }
            return EventType.TRANSFERRED;
        }

        @Override
        public void foresee(BiConsumer<Table<?>, String> read) {
            for (Leg leg : legs) {
                read.accept(Table.ACCOUNTS, leg.from());
                read.accept(Table.ACCOUNTS, leg.to());
            }
        }
    }

    public record Reverse(String transfer) implements Action {
        @Override
        public EventType decide(Draft draft) throws Refusal {
            Receipt receipt = draft.state.get(Table.RECEIPTS, transfer);
            if (receipt == null || receipt.legs().isEmpty()) {
                throw new Refusal(
                        Reason.UNKNOWN_TRANSFER, "no accepted transfer within this Set has the id " + transfer);
            }
            for (Leg leg : receipt.legs()) {
                draft.permit.move(leg.reversed());
            }
            if (receipt.reversed()) {
                throw new Refusal(Reason.ALREADY_REVERSED, transfer + " was already reversed");
            }
            for (int i = receipt.legs().size() - 1; i >= 0; i--) {
                move(draft, receipt.legs().get(i).reversed(), false);
            }
            draft.reverses = transfer;
            return EventType.TRANSFER_REVERSED;
        }
    }

    /** A frozen account takes no new payment, but does take its own money back. */
    private static void move(Draft draft, Leg leg, boolean newPayment) throws Refusal {
        AccountDraft from = draft.account(leg.from(), leg.currency());
        AccountDraft to = draft.account(leg.to(), leg.currency());
        if (newPayment) {
            to.requireUnfrozen();
        }
        from.spend(leg.amount(), draft.moment.day());
        from.post(-leg.amount());
        to.post(leg.amount());
    }
}
