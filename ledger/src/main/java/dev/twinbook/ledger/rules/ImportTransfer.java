package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.EventType;
import java.time.LocalDate;
import java.util.function.BiConsumer;

/** A posting that another ledger made. It has already happened, so funds and limits neither stop it nor count it. */
public record ImportTransfer(Leg leg, LocalDate effectiveOn) implements Action {
    @Override
    public EventType decide(EventDraft draft) throws Refusal {
        draft.authorizer.admin("import a transfer");
        draft.authorizer.move(leg);
        EffectiveDates.apply(draft, effectiveOn);
        account(draft, leg.from()).post(-leg.amount());
        account(draft, leg.to()).post(leg.amount());
        draft.imported = true;
        return EventType.TRANSFERRED;
    }

    /** The id is the other ledger's, so a row that was refused cannot be sent under a new one. */
    @Override
    public boolean remembersRejection() {
        return false;
    }

    private AccountDraft account(EventDraft draft, String name) throws Refusal {
        String set = draft.context.set();
        boolean openedOnUse = Names.isOwn(name)
                && (name.equals(SystemAccounts.opening(leg.currency(), set))
                        || name.equals(SystemAccounts.fees(leg.currency(), set)));
        AccountDraft account =
                openedOnUse ? draft.ownAccount(name, leg.currency()) : draft.account(name, leg.currency());
        account.requireUnfrozen();
        return account;
    }

    @Override
    public void prefetch(BiConsumer<StateTable<?>, String> read) {
        read.accept(StateTable.ACCOUNTS, leg.from());
        read.accept(StateTable.ACCOUNTS, leg.to());
    }
}
