package dev.twinbook.gateway.api;

import dev.twinbook.gateway.cache.CachedReads;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Order;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Finds an account, order or document, fresh or cached as a call asks. */
record Lookup(LedgerAccess books, CachedReads cache) {
    /** The name in the path, as {@code name@set}. */
    String name(Call call, String kind) throws InvalidException {
        return TextChecks.name(kind, call.path(kind), books.sets());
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
    <T> CompletableFuture<T> find(Call call, StateTable<T> table, String kind, String name) {
        return read(call, table, name, minSeq(call))
                .thenApplyAsync(
                        value -> value.orElseThrow(() -> new Problem(404, "there is no " + kind + " " + name)),
                        call.loop());
    }

    <T> CompletableFuture<Optional<T>> read(Call call, StateTable<T> table, String name, long minSeq) {
        return wantsCached(call)
                ? cache.read(table, name, minSeq)
                : books.router().read(Names.setOf(name), table, name);
    }

    CompletableFuture<Account> account(Call call) throws InvalidException {
        String name = name(call, "account");
        ReadAuthorizer.of(call, books).requireAccount(name);
        return find(call, StateTable.ACCOUNTS, "account", name);
    }

    CompletableFuture<Order> order(Call call) throws InvalidException {
        return find(call, StateTable.ORDERS, "order", name(call, "order")).thenApply(order -> {
            ReadAuthorizer.of(call, books).requireOrder(order);
            return order;
        });
    }
}
