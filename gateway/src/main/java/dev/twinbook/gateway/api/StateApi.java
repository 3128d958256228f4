package dev.twinbook.gateway.api;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.cache.CachedReads;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.runtime.database.Database;
import java.util.List;

/** The state of an account or an order, now or as of a time or seq. */
public final class StateApi implements Api {
    private static final List<String> PARAMETERS = List.of("read", "min_seq", "at", "seq");

    private final Lookup lookup;
    private final AsOf asOf;
    private final AccountMetadata metadata;
    private final Currencies currencies;

    public StateApi(LedgerAccess books, CachedReads cache, Database database) {
        this.asOf = new AsOf(database);
        this.metadata = new AccountMetadata(books, database);
        this.lookup = new Lookup(books, cache);
        this.currencies = books.currencies();
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName()
                .get(
                        "/v1/accounts/{account}",
                        Scope.READ,
                        call -> lookup.account(checked(call))
                                .thenCompose(present -> asOf.account(call, present))
                                .thenCompose(account -> metadata.of(call, account)
                                        .thenApply(found -> Answer.json(AccountView.of(account, found, currencies)))));
        routes.byName()
                .get(
                        "/v1/orders/{order}",
                        Scope.READ,
                        call -> lookup.order(checked(call))
                                .thenCompose(present -> asOf.order(call, present))
                                .thenApply(order -> Answer.json(OrderView.of(
                                        ReadAuthorizer.of(call, lookup.books()).visible(order), currencies))));
    }

    /** With a misspelt parameter, the present would pass for the past. */
    private static Call checked(Call call) {
        call.allowOnly(PARAMETERS);
        return call;
    }
}
