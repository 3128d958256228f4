package dev.twinbook.gateway.api;

import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Limits;
import org.jspecify.annotations.Nullable;

/** An account as the API shows it. */
record AccountView(
        String account,
        String currency,
        int scale,
        long balance,
        long held,
        long available,
        Account.Status status,
        long version,
        boolean allowNegative,
        @Nullable Limits limits) {

    static AccountView of(Account account, Currencies currencies) {
        return new AccountView(
                account.account(),
                account.currency(),
                currencies.scale(account.currency()),
                account.balance(),
                account.held(),
                account.available(),
                account.status(),
                account.version(),
                account.allowNegative(),
                account.limits());
    }
}
