package dev.twinbook.gateway.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.cache.CachedReads;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.projections.query.TransactionQueries;
import dev.twinbook.projections.sql.EntryPage;
import dev.twinbook.projections.sql.EntryQuery;
import dev.twinbook.projections.sql.HistoryQueries;
import dev.twinbook.projections.sql.OrderEventPage;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderPart;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An account's entries and an order's events, from the SQL read tables. */
public final class HistoryApi implements Api {
    private record Entries(
            @JsonUnwrapped EntryPage page, @Nullable Boolean behind) {}

    private record Events(
            List<OrderEventPage.Line> events,
            @JsonInclude @Nullable String next,
            @Nullable Boolean behind) {}

    private static final List<String> ENTRY_PARAMETERS =
            List.of("from", "to", "limit", "sort", "cursor", "read", "min_seq", "version");
    private static final String ACCOUNT_REACHED = "select 1 from books.accounts where account = ? and version >= ?";
    private static final String ORDER_REACHED = "select 1 from books.orders where order_name = ? and version >= ?";

    private final Lookup lookup;
    private final Database database;
    private final HistoryQueries history;
    private final TableWait tables;
    private final ZoneId zone;

    public HistoryApi(LedgerAccess books, CachedReads cache, Database database, TableWait tables, ZoneId zone) {
        this.lookup = new Lookup(books, cache);
        this.database = database;
        this.history = new HistoryQueries(database);
        this.tables = tables;
        this.zone = zone;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().get("/v1/accounts/{account}/entries", Scope.READ, this::entries);
        routes.byName().get("/v1/orders/{order}/events", Scope.READ, this::events);
    }

    private CompletableFuture<Answer> entries(Call call) throws InvalidException {
        EntryQuery query = entryQuery(call);
        Caller reader = ReadAuthorizer.of(call, lookup.books()).caller();
        return lookup.account(call)
                .thenCompose(account -> read(
                        call,
                        ACCOUNT_REACHED,
                        account.account(),
                        account.version(),
                        behind -> new Entries(
                                new TransactionQueries(database)
                                        .withCounterparties(
                                                account.account(),
                                                history.entries(query).datedIn(zone),
                                                reader),
                                behind)));
    }

    private EntryQuery entryQuery(Call call) throws InvalidException {
        call.allowOnly(ENTRY_PARAMETERS);
        try {
            return EntryQuery.parse(
                    lookup.name(call, "account"),
                    bound(call, "from"),
                    bound(call, "to"),
                    call.query("limit"),
                    call.query("sort"),
                    call.query("cursor"));
        } catch (IllegalArgumentException e) {
            throw new Problem(400, requireNonNull(e.getMessage()));
        }
    }

    /** As a time, also where a day was given. */
    private @Nullable String bound(Call call, String parameter) {
        String given = call.query(parameter);
        return given != null && Parameters.isDay(given)
                ? String.valueOf(Parameters.dayOrTime(parameter, given, zone))
                : given;
    }

    private CompletableFuture<Answer> events(Call call) throws InvalidException {
        int limit = Paging.limit(call, Paging.MAX_LIMIT);
        long afterSeq = Paging.number(call, "cursor", 0);
        return lookup.order(call)
                .thenCompose(order -> read(call, ORDER_REACHED, order.order(), order.version(), behind -> {
                    OrderEventPage page = history.orderEvents(order.order(), ownParts(call, order), afterSeq, limit);
                    return new Events(page.events(), Objects.toString(page.next(), null), behind);
                }));
    }

    /**
     * A cached read does not wait for the tables, so it says when they lack something. The cache may lag as well, which
     * is why a caller can name a newer version that it has seen.
     *
     * @param page is given true if the tables are behind, and otherwise null
     */
    private CompletableFuture<Answer> read(
            Call call, String sql, String name, long version, Function<@Nullable Boolean, Object> page) {
        long newest = Math.max(version, Paging.number(call, "version", 0));
        return tables.once(
                call,
                () -> reached(sql, name, version),
                () -> Answer.json(page.apply((!Lookup.wantsCached(call) || reached(sql, name, newest)) ? null : true)));
    }

    /** Null if the token may read the whole order. */
    private @Nullable List<String> ownParts(Call call, Order order) {
        ReadAuthorizer reader = ReadAuthorizer.of(call, lookup.books());
        return reader.seesWhole(order)
                ? null
                : reader.visible(order).allParts().stream().map(OrderPart::part).toList();
    }

    /** Waiting for the writer's version of the one thing asked about spares a quiet account the lag of a busy Set. */
    private boolean reached(String sql, String name, long version) {
        return database.queryOne(sql, row -> true, name, version).isPresent();
    }
}
