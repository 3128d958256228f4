package dev.twinbook.gateway.api;

import dev.twinbook.gateway.cache.CachedReads;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.Books;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.Spellings;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.Table;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Order;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Finds an account, order or document, fresh or cached as a call asks. */
record Lookup(Books books, CachedReads cache) {
    /** The name in the path, as {@code name@set}. */
    String name(Call call, String kind) throws InvalidException {
        return Spellings.name(kind, call.path(kind), books.sets());
    }

    static boolean wantsCached(Call call) {
        String read = Objects.requireNonNullElse(call.query("read"), "fresh");
        if (!read.equals("fresh") && !read.equals("cached")) {
            throw new Problem(400, "read must be fresh or cached");
        }
        return read.equals("cached");
    }

    /** The seq of a write that a cached read must show; 0 for none. */
    static long minSeq(Call call) {
        return "0".equals(call.query("min_seq")) ? 0 : Paging.number(call, "min_seq", 0);
    }

    /** It completes on the call's loop. */
    <T> CompletableFuture<T> find(Call call, Table<T> table, String kind, String name) {
        return read(call, table, name, minSeq(call))
                .thenApplyAsync(
                        value -> value.orElseThrow(() -> new Problem(404, "there is no " + kind + " " + name)),
                        call.loop());
    }

    <T> CompletableFuture<Optional<T>> read(Call call, Table<T> table, String name, long minSeq) {
        return wantsCached(call)
                ? cache.read(table, name, minSeq)
                : books.router().read(Names.setOf(name), table, name);
    }

    CompletableFuture<Account> account(Call call) throws InvalidException {
        String name = name(call, "account");
        Sight.of(call, books).requireAccount(name);
        return find(call, Table.ACCOUNTS, "account", name);
    }

    CompletableFuture<Order> order(Call call) throws InvalidException {
        return find(call, Table.ORDERS, "order", name(call, "order")).thenApply(order -> {
            Sight.of(call, books).requireOrder(order);
            return order;
        });
    }
}
