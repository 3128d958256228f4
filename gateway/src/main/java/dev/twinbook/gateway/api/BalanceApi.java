package dev.twinbook.gateway.api;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.runtime.database.Database;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** An account's balance over time, in a fixed number of index probes however many entries it has. */
public record BalanceApi(LedgerAccess books, Database database) implements Api {
    private record Point(Instant time, long balance) {}

    /** Each probe sorts the entries of one moment, of which a busy account has thousands. */
    private static final int INTERVALS = 60;

    private static final String LAST_ENTRY_AT_EVEN_TIMES = """
            with span as (
              select greatest(min(time), ?::timestamptz) as first, max(time) as last from books.entries where account = ?)
            select distinct entry.time, entry.balance
            from span, generate_series(0, %1$d) tick, lateral (
              select time, balance from books.entries
              where account = ? and time <= last - (last - first) * tick / %1$d
              order by time desc, version desc limit 1) entry
            order by entry.time""".formatted(INTERVALS);

    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().get("/v1/accounts/{account}/balances", Scope.READ, this::balances);
    }

    private CompletableFuture<Answer> balances(Call call) throws InvalidException {
        call.allowOnly(List.of("from"));
        String account = TextChecks.name("account", call.path("account"), books.sets());
        ReadAuthorizer.of(call, books).requireAccount(account);
        Instant from = Objects.requireNonNullElse(Parameters.time(call, "from"), Instant.EPOCH);
        return call.offLoop(() -> Answer.json(Map.of(
                "balances",
                database.query(
                        LAST_ENTRY_AT_EVEN_TIMES,
                        row -> new Point(row.getObject(1, OffsetDateTime.class).toInstant(), row.getLong(2)),
                        from,
                        account,
                        account))));
    }
}
