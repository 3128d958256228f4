package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.reply.Reason;
import org.jspecify.annotations.Nullable;

/** The checks of what a caller may do. They come first in a rule, as their refusals are not remembered. */
record Authorizer(Caller caller, Command command) {
    void send() throws Refusal {
        if (!caller.write() && !isFinanceWork()) {
            throw new Refusal(Reason.FORBIDDEN, "only a token with the write scope may send this command");
        }
    }

    private boolean isFinanceWork() {
        return caller.finance() && FinanceRights.includes(command);
    }

    void admin(String toDo) throws Refusal {
        if (!caller.admin() && !isFinanceWork()) {
            String scopes = FinanceRights.includes(command) ? "finance or the admin" : "admin";
            throw new Refusal(Reason.FORBIDDEN, "only a token with the " + scopes + " scope may " + toDo);
        }
    }

    void actFor(String account) throws Refusal {
        if (!caller.covers(account)) {
            // The account is not named, as it may come from someone else's order, hold or transfer.
            throw new Refusal(
                    Reason.FORBIDDEN,
                    "this token may act only for names that start with " + String.join(" or ", caller.prefixes()));
        }
    }

    void actForEither(String account, @Nullable String other) throws Refusal {
        if (other == null || !caller.covers(other)) {
            actFor(account);
        }
    }

    void debit(String account) throws Refusal {
        credit(account);
        if (Names.isOwn(account)) {
            admin("move money out of " + account);
        }
        actFor(account);
    }

    void credit(String account) throws Refusal {
        if (!Names.isOwn(account)) {
            return;
        }
        if (SystemAccounts.isSealed(account)) {
            throw new Refusal(Reason.FORBIDDEN, "no client may post to " + account);
        }
        if (SystemAccounts.mirrorsBank(account) || SystemAccounts.isOpening(account)) {
            admin("post to " + account);
        }
    }

    void move(Leg leg) throws Refusal {
        debit(leg.from());
        credit(leg.to());
    }
}
