package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Limits;
import dev.twinbook.schemas.reply.Reason;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The commands that open, restrict and close an account. */
public final class Accounts {
    private Accounts() {}

    public record OpenAccount(String account, String currency, boolean allowNegative) implements Action {
        @Override
        public void prefetch(BiConsumer<StateTable<?>, String> read) {
            read.accept(StateTable.ACCOUNTS, account);
        }

        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            draft.authorizer.actFor(account);
            if (allowNegative) {
                draft.authorizer.admin("open an account with allow_negative");
            }
            if (draft.state.get(StateTable.ACCOUNTS, account) != null) {
                throw new Refusal(Reason.ACCOUNT_EXISTS, account + " already exists");
            }
            AccountDraft opened = draft.open(account, currency, allowNegative);
            if (draft.command.metadata() != null) {
                opened.takeMetadataOf(draft.context.seq());
            }
            return EventType.ACCOUNT_OPENED;
        }
    }

    /** The command's metadata replaces the account's. */
    public record UpdateAccount(String account) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            draft.authorizer.actFor(account);
            draft.account(account).takeMetadataOf(draft.context.seq());
            return EventType.ACCOUNT_UPDATED;
        }
    }

    public record FreezeAccount(String account) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            restrict(draft, account, "freeze an account").status = Account.Status.FROZEN;
            return EventType.ACCOUNT_FROZEN;
        }
    }

    public record UnfreezeAccount(String account) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            restrict(draft, account, "unfreeze an account").status = Account.Status.OPEN;
            return EventType.ACCOUNT_UNFROZEN;
        }
    }

    /** @param creditLimit null leaves it as it is, where null removes the other two */
    public record SetLimits(
            String account,
            @Nullable Long perPayment,
            @Nullable Long perDay,
            @Nullable Long creditLimit) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            AccountDraft limited = restrict(draft, account, "set limits");
            // An import gives an account its first limit, and must not lift those that an admin set.
            if (limited.limits != null && !draft.authorizer.caller().admin()) {
                throw new Refusal(Reason.FORBIDDEN, "only a token with the admin scope may change limits");
            }
            limited.limits =
                    Limits.of(perPayment, perDay, creditLimit == null ? Limits.creditOf(limited.limits) : creditLimit);
            return EventType.LIMITS_SET;
        }
    }

    public record CloseAccount(String account) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            draft.authorizer.actFor(account);
            AccountDraft closing = draft.account(account);
            // Otherwise any writer could end an admin's freeze.
            if (!draft.authorizer.caller().admin()) {
                closing.requireUnfrozen();
            }
            if (!closing.isEmpty()) {
                throw new Refusal(
                        Reason.ACCOUNT_NOT_EMPTY, account + " has a balance, a hold, or an open order or step");
            }
            closing.status = Account.Status.CLOSED;
            return EventType.ACCOUNT_CLOSED;
        }
    }

    private static AccountDraft restrict(EventDraft draft, String account, String toDo) throws Refusal {
        draft.authorizer.admin(toDo);
        draft.authorizer.actFor(account);
        AccountDraft restricted = draft.account(account);
        // A lost batch is put together from its events, so a member must name its account even if nothing changes.
        restricted.listedEvenIfUnchanged = draft.batch != null;
        return restricted;
    }
}
