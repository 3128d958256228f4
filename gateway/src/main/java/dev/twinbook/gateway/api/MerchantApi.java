package dev.twinbook.gateway.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.health.AnySet;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Declares which accounts in several Sets are one merchant's, for {@code order@any}. */
public final class MerchantApi implements Api {
    private record Wanted(@Nullable List<@Nullable String> sets) {}

    private final LedgerAccess books;
    private final ControlWriter control;
    private final AnySet anySet;

    public MerchantApi(LedgerAccess books, ControlWriter control, AnySet anySet) {
        this.books = books;
        this.control = control;
        this.anySet = anySet;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().get("/v1/merchants", Scope.READ, call -> completedFuture(list(call)));
        routes.byName().post("/v1/merchants/{merchant}", Scope.ADMIN, this::add);
        routes.byName()
                .add(HttpMethod.DELETE, "/v1/merchants/{merchant}", Scope.ADMIN, Endpoint.blocking(this::remove));
    }

    private Answer list(Call call) {
        Caller caller = ReadAuthorizer.of(call, books).caller();
        return Answer.json(Map.of(
                "merchants",
                anySet.merchants().stream()
                        .filter(merchant -> caller.covers(merchant.name()))
                        .toList()));
    }

    private String name(Call call) {
        String name = call.path("merchant").replaceFirst("@any$", "");
        if (!TextChecks.isName(name) || Names.isOwn(name)) {
            throw new Problem(400, "a merchant is named as its accounts are, without a Set");
        }
        ReadAuthorizer.of(call, books).requireAccount(name + "@any");
        return name;
    }

    private CompletableFuture<Answer> add(Call call) throws InvalidException {
        String name = name(call);
        List<@Nullable String> given = call.json(Wanted.class, "a list of sets").sets();
        if (given == null || given.isEmpty()) {
            throw new Problem(400, "sets must name at least one Set");
        }
        Set<String> sets = new TreeSet<>();
        for (String set : given) {
            sets.add(TextChecks.set("sets", Objects.toString(set, ""), books.sets()));
        }
        return call.offLoop(() -> {
            if (sets.stream()
                            .map(set -> currencyOf(name + "@" + set))
                            .distinct()
                            .count()
                    > 1) {
                throw new Problem(409, "the accounts named " + name + " are not all in one currency");
            }
            AnySet.Merchant merchant = new AnySet.Merchant(name, List.copyOf(sets));
            anySet.declare(control, ReadAuthorizer.of(call, books).caller(), merchant);
            return Answer.json(merchant);
        });
    }

    private String currencyOf(String account) {
        return books.router()
                .read(Names.setOf(account), StateTable.ACCOUNTS, account)
                .join()
                .orElseThrow(() -> new Problem(404, "there is no account " + account))
                .currency();
    }

    private Answer remove(Call call) {
        String name = name(call);
        if (anySet.merchants().stream().noneMatch(merchant -> merchant.name().equals(name))) {
            throw new Problem(404, "there is no merchant " + name);
        }
        anySet.declare(control, ReadAuthorizer.of(call, books).caller(), new AnySet.Merchant(name, List.of()));
        return Answer.json(Map.of("removed", name));
    }
}
