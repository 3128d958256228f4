package dev.twinbook.gateway.api;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.projections.query.BalanceHistory;
import dev.twinbook.runtime.database.Database;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** An account's balance over time. */
public record BalanceApi(LedgerAccess books, Database database) implements Api {
    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().get("/v1/accounts/{account}/balances", Scope.READ, this::balances);
    }

    private CompletableFuture<Answer> balances(Call call) throws InvalidException {
        call.allowOnly(List.of("from"));
        String account = TextChecks.name("account", call.path("account"), books.sets());
        ReadAuthorizer.of(call, books).requireAccount(account);
        Instant from = Objects.requireNonNullElse(Parameters.time(call, "from"), Instant.EPOCH);
        return call.offLoop(() -> Answer.json(BalanceHistory.read(database, account, from)));
    }
}
