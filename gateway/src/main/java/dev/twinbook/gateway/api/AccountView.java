package dev.twinbook.gateway.api;

import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Limits;
import java.util.Map;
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
        @Nullable Limits limits,
        @Nullable Map<String, String> metadata) {

    static AccountView of(Account account, @Nullable Map<String, String> metadata, Currencies currencies) {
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
                account.limits(),
                metadata == null || metadata.isEmpty() ? null : metadata);
    }
}
