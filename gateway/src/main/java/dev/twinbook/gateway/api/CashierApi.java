package dev.twinbook.gateway.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.cache.CachedReads;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Order;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that a payment page shows, in one request. */
public final class CashierApi implements Api {
    /** A payer sees who is paid, but not what the payee has. */
    private record Payee(String account, String currency, Account.Status status) {}

    /** It has only a name if the token may not read it, or if its Set does not answer in time. */
    private record Payer(
            String account,
            @Nullable String currency,
            Account.@Nullable Status status,
            @Nullable Long available) {
        static Payer named(String account) {
            return new Payer(account, null, null, null);
        }

        static Payer of(Account account) {
            return new Payer(account.account(), account.currency(), account.status(), account.available());
        }
    }

    private record Cashier(
            OrderView order, Payee payee, @Nullable Payer payer, List<String> channels) {}

    private static final List<String> PARAMETERS = List.of("payer", "read", "min_seq");

    /** The order can still be paid by a channel while the payer's Set is silent. */
    private static final Duration PAYER_TIMEOUT = Duration.ofSeconds(2);

    private final LedgerAccess books;
    private final Lookup lookup;
    private final Supplier<List<String>> healthyChannels;

    /** @param healthyChannels must not block */
    public CashierApi(LedgerAccess books, CachedReads cache, Supplier<List<String>> healthyChannels) {
        this.books = books;
        this.lookup = new Lookup(books, cache);
        this.healthyChannels = healthyChannels;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().get("/v1/orders/{order}/cashier", Scope.READ, this::show);
    }

    private CompletableFuture<Answer> show(Call call) throws InvalidException {
        call.allowOnly(PARAMETERS);
        String asked = Parameters.name(call, "payer", books.sets());
        if (asked != null) {
            ReadAuthorizer.of(call, books).requireAccount(asked);
        }
        return lookup.order(call)
                .thenApply(ReadAuthorizer.of(call, books)::visible)
                .thenCompose(order -> {
                    if (asked != null && order.payer() != null && !asked.equals(order.payer())) {
                        throw new Problem(422, order.order() + " is to be paid by another account");
                    }
                    return payer(call, order, asked != null ? asked : order.payer())
                            .thenCombineAsync(
                                    lookup.find(
                                            call,
                                            StateTable.ACCOUNTS,
                                            "account",
                                            order.terms().payee()),
                                    (payer, payee) -> Answer.json(new Cashier(
                                            OrderView.of(order, books.currencies()),
                                            new Payee(payee.account(), payee.currency(), payee.status()),
                                            payer.orElse(null),
                                            healthyChannels.get())),
                                    call.loop());
                });
    }

    private CompletableFuture<Optional<Payer>> payer(Call call, Order order, @Nullable String name) {
        if (name == null || !ReadAuthorizer.of(call, books).caller().covers(name)) {
            return completedFuture(Optional.ofNullable(name).map(Payer::named));
        }
        // A seq means nothing in another Set.
        long minSeq = Names.isIn(name, Names.setOf(order.order())) ? Lookup.minSeq(call) : 0;
        return lookup.read(call, StateTable.ACCOUNTS, name, minSeq)
                .copy()
                .orTimeout(PAYER_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                .handle((found, failure) -> {
                    if (failure == null && found.isEmpty() && order.payer() == null) {
                        throw new Problem(404, "there is no account " + name);
                    }
                    return Optional.of(
                            failure == null ? found.map(Payer::of).orElse(Payer.named(name)) : Payer.named(name));
                });
    }
}
