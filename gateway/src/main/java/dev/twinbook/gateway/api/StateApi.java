package dev.twinbook.gateway.api;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Routes;
import dev.twinbook.gateway.routing.Books;
import dev.twinbook.ledger.command.Currencies;

/** The present state of an account or an order. */
public final class StateApi implements Api {
    private final Lookup lookup;
    private final Currencies currencies;

    public StateApi(Books books, Cache cache) {
        this.lookup = new Lookup(books, cache);
        this.currencies = books.currencies();
    }

    @Override
    public void addTo(Routes routes) {
        routes.get(
                "/v1/accounts/{account}",
                Scope.READ,
                call -> lookup.account(call).thenApply(account -> Answer.json(AccountView.of(account, currencies))));
        routes.get(
                "/v1/orders/{order}",
                Scope.READ,
                call -> lookup.order(call).thenApply(order -> Answer.json(OrderView.of(order, currencies))));
    }
}
