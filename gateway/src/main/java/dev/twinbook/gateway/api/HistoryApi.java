package dev.twinbook.gateway.api;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.http.Routes;
import dev.twinbook.gateway.routing.Books;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.log.Database;
import dev.twinbook.replication.sql.EntryQuery;
import dev.twinbook.replication.sql.History;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** An account's entries and an order's events, from the SQL read tables. */
public final class HistoryApi implements Api {
    public static final Duration USUAL_PATIENCE = Duration.ofSeconds(10);

    private static final List<String> ENTRY_PARAMETERS = List.of("from", "to", "limit", "sort", "cursor", "read");
    private static final String ACCOUNT_REACHED = "select 1 from books.accounts where account = ? and version >= ?";
    private static final String ORDER_REACHED = "select 1 from books.orders where order_name = ? and version >= ?";
    private static final Executor A_LITTLE_LATER =
            CompletableFuture.delayedExecutor(25, TimeUnit.MILLISECONDS, Runnable::run);

    private final Lookup lookup;
    private final Database database;
    private final History history;
    private final Duration patience;

    /** @param patience how long a fresh read waits for the tables */
    public HistoryApi(Books books, Cache cache, Database database, Duration patience) {
        this.lookup = new Lookup(books, cache);
        this.database = database;
        this.history = new History(database);
        this.patience = patience;
    }

    @Override
    public void addTo(Routes routes) {
        routes.get("/v1/accounts/{account}/entries", Scope.READ, this::entries);
        routes.get("/v1/orders/{order}/events", Scope.READ, this::events);
    }

    private CompletableFuture<Answer> entries(Call call) throws InvalidException {
        EntryQuery query = entryQuery(call);
        return lookup.account(call)
                .thenCompose(account -> once(
                        call,
                        () -> reached(ACCOUNT_REACHED, account.account(), account.version()),
                        () -> history.entries(query)));
    }

    private EntryQuery entryQuery(Call call) throws InvalidException {
        call.allowOnly(ENTRY_PARAMETERS);
        try {
            return EntryQuery.parse(
                    lookup.name(call, "account"),
                    call.query("from"),
                    call.query("to"),
                    call.query("limit"),
                    call.query("sort"),
                    call.query("cursor"));
        } catch (IllegalArgumentException e) {
            throw new Problem(400, requireNonNull(e.getMessage()));
        }
    }

    private CompletableFuture<Answer> events(Call call) throws InvalidException {
        return lookup.order(call)
                .thenCompose(order -> once(
                        call,
                        () -> reached(ORDER_REACHED, order.order(), order.version()),
                        () -> Map.of("events", history.orderEvents(order.order()))));
    }

    /** Waiting for the writer's version of the one thing asked about spares a quiet account the lag of a busy Set. */
    private boolean reached(String sql, String name, long version) {
        return database.queryOne(sql, row -> true, name, version).isPresent();
    }

    private CompletableFuture<Answer> once(Call call, BooleanSupplier caughtUp, Supplier<Object> read) {
        return attempt(call, Lookup.wantsCached(call) ? () -> true : caughtUp, read, System.nanoTime());
    }

    /** No worker is held between tries. */
    private CompletableFuture<Answer> attempt(
            Call call, BooleanSupplier caughtUp, Supplier<Object> read, long startNanos) {
        return call.offLoop(
                        () -> caughtUp.getAsBoolean() ? Optional.of(Answer.json(read.get())) : Optional.<Answer>empty())
                .thenCompose(answer -> {
                    if (answer.isPresent()) {
                        return completedFuture(answer.get());
                    }
                    if (System.nanoTime() - startNanos > patience.toNanos()) {
                        throw new Problem(
                                503, "the SQL tables are behind; try again, or take what they have with ?read=cached");
                    }
                    return completedFuture(call)
                            .thenComposeAsync(same -> attempt(same, caughtUp, read, startNanos), A_LITTLE_LATER);
                });
    }
}
