package dev.twinbook.gateway.api;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.cache.CachedReads;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.query.Labelled;
import dev.twinbook.projections.query.ListQueries;
import dev.twinbook.projections.sql.Term;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Hold;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderState;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The lists of accounts, orders and holds, and the sums of balances. */
public record ListApi(LedgerAccess books, CachedReads cache, Database database, TableWait tables, ZoneId zone)
        implements Api {
    /** An account that the token may not read is left out. */
    private record HoldView(
            String hold,
            Hold.State state,
            @Nullable String from,
            @Nullable String to,
            long amount,
            String currency,
            int scale,
            @Nullable Instant deadline,
            @Nullable String reference,
            @Nullable Map<String, String> metadata) {}

    private record TotalView(String currency, int scale, Number balance, Number held, long accounts) {}

    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().get("/v1/accounts", Scope.READ, this::accounts);
        routes.byName().get("/v1/balances", Scope.READ, this::balances);
        routes.byName().get("/v1/orders", Scope.READ, this::orders);
        routes.byName().get("/v1/holds", Scope.READ, this::holds);
        routes.byName().get("/v1/holds/{hold}", Scope.READ, this::hold);
    }

    private CompletableFuture<Answer> accounts(Call call) {
        ListRequest request = new ListRequest(call, "accounts", "prefix", "currency", "status");
        ListQueries.AccountFilter filter = accountFilter(request);
        String after = request.after(0, name -> name);
        return whenFresh(call, () -> {
            ListQueries.Page<Account> page = queries(call, request.textTerms()).accounts(filter, after, request.limit);
            return request.page(
                    page.items().stream()
                            .map(found -> AccountView.of(found.thing(), found.metadata(), books.currencies()))
                            .toList(),
                    page.more(),
                    last -> List.of(last.account()));
        });
    }

    private CompletableFuture<Answer> balances(Call call) {
        ListRequest request = new ListRequest(call, "balances", "prefix", "currency", "status");
        ListQueries.AccountFilter filter = accountFilter(request);
        return whenFresh(
                call,
                () -> Paging.page(
                        "balances",
                        queries(call, request.textTerms()).totals(filter).stream()
                                .map(sum -> new TotalView(
                                        sum.currency(),
                                        books.currencies().scale(sum.currency()),
                                        sum.balance(),
                                        sum.held(),
                                        sum.accounts()))
                                .toList(),
                        null));
    }

    private static ListQueries.AccountFilter accountFilter(ListRequest request) {
        return new ListQueries.AccountFilter(
                request.text("prefix"), request.text("currency"), request.word("status", Account.Status.class));
    }

    private CompletableFuture<Answer> orders(Call call) throws InvalidException {
        ListRequest request = new ListRequest(call, "orders", "state", "payee", "payer", "reference", "from", "to");
        ListQueries.OrderFilter filter = new ListQueries.OrderFilter(
                request.word("state", OrderState.class),
                request.name("payee", books.sets()),
                request.name("payer", books.sets()),
                request.time("from", zone),
                request.time("to", zone));
        Instant beforeTime = request.afterTime();
        String beforeName = request.after(1, name -> name);
        int limit = coversAll(call, filter.payee(), filter.payer()) ? request.limit : 0;
        return whenFresh(call, () -> queries(call, request.textTerms()).orders(filter, beforeTime, beforeName, limit))
                .thenCompose(found -> {
                    List<Order> rows =
                            found.items().stream().map(Labelled::thing).toList();
                    return new OrderList(new Lookup(books, cache), call, filter.state(), filter.payer())
                            .show(rows.stream().map(Order::order).toList())
                            .thenApply(shown -> {
                                Order last = found.more() || shown.covered() < rows.size()
                                        ? rows.get(shown.covered() - 1)
                                        : null;
                                return request.pageBefore(
                                        shown.views(),
                                        last == null
                                                ? null
                                                : List.of(last.terms().createdAt(), last.order()));
                            });
                });
    }

    /** A filter by another's account must find nothing, or it would tell which name an item leaves out. */
    private boolean coversAll(Call call, @Nullable String... accounts) {
        return Arrays.stream(accounts).filter(Objects::nonNull).allMatch(reader(call)::covers);
    }

    private CompletableFuture<Answer> holds(Call call) throws InvalidException {
        ListRequest request = new ListRequest(call, "holds", "account", "state", "reference");
        String account = request.name("account", books.sets());
        ListQueries.HoldFilter filter =
                new ListQueries.HoldFilter(null, account, request.word("state", Hold.State.class));
        String after = request.after(0, name -> name);
        int limit = coversAll(call, account) ? request.limit : 0;
        return whenFresh(call, () -> {
            ListQueries.Page<Hold> page = queries(call, request.textTerms()).holds(filter, after, limit);
            return request.page(views(call, page), page.more(), last -> List.of(last.hold()));
        });
    }

    private CompletableFuture<Answer> hold(Call call) throws InvalidException {
        call.allowOnly(List.of("read"));
        String name = TextChecks.name("hold", call.path("hold"), books.sets());
        return new IndexWait(books, database, tables)
                .once(
                        call,
                        List.of(Names.setOf(name)),
                        () -> Answer.json(views(
                                        call,
                                        queries(call, List.of())
                                                .holds(new ListQueries.HoldFilter(name, null, null), null, 1))
                                .stream()
                                .findFirst()
                                .orElseThrow(() -> new Problem(404, "there is no such hold"))));
    }

    private List<HoldView> views(Call call, ListQueries.Page<Hold> page) {
        Caller reader = reader(call);
        return page.items().stream()
                .map(found -> {
                    Hold hold = found.thing();
                    return new HoldView(
                            hold.hold(),
                            hold.state(),
                            reader.covers(hold.from()) ? hold.from() : null,
                            reader.covers(hold.to()) ? hold.to() : null,
                            hold.amount(),
                            hold.currency(),
                            books.currencies().scale(hold.currency()),
                            hold.deadline(),
                            found.reference(),
                            found.metadata());
                })
                .toList();
    }

    private Caller reader(Call call) {
        return ReadAuthorizer.of(call, books).caller();
    }

    private ListQueries queries(Call call, List<Term> terms) {
        return new ListQueries(database, call.identity().prefixes(), terms);
    }

    private <T> CompletableFuture<T> whenFresh(Call call, Supplier<T> read) {
        IndexWait index = new IndexWait(books, database, tables);
        return index.once(call, index.allSets(), read);
    }
}
