package dev.twinbook.gateway.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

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

/** Finds an account or order, fresh or cached as a call asks. */
record Lookup(Books books, Cache cache) {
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

    /** It completes on the call's loop. Only the truth can say that something does not exist. */
    <T> CompletableFuture<T> find(Call call, Table<T> table, String kind, String name) {
        CompletableFuture<Optional<T>> found = wantsCached(call)
                ? cache.read(table, name)
                        .exceptionally(failure -> Optional.empty())
                        .thenCompose(hit -> hit.isPresent() ? completedFuture(hit) : fresh(table, name))
                : fresh(table, name);
        return found.thenApplyAsync(
                value -> value.orElseThrow(() -> new Problem(404, "there is no " + kind + " " + name)), call.loop());
    }

    private <T> CompletableFuture<Optional<T>> fresh(Table<T> table, String name) {
        return books.router().read(Names.setOf(name), table, name);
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
