package dev.twinbook.admin.finance;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.finance.imports.ImportTarget;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.rules.LockBooks;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.runtime.time.LedgerClock;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What {@code twinbook import} reads to check a file. Both calls change nothing. */
public record ImportApi(LedgerAccess books, ZoneId zone) implements Api {
    @Override
    public void addTo(HttpRoutes routes) {
        routes.get("/v1/imports/settings", Scope.FINANCE, call -> completedFuture(Answer.json(settings())));
        routes.post("/v1/imports/lookup", Scope.FINANCE, this::lookUp);
    }

    private ImportTarget.Settings settings() {
        List<String> sets = Stream.concat(
                        Stream.of(books.sets().first()),
                        books.sets().all().stream().map(SetSpec::name))
                .filter(books.sets()::has)
                .distinct()
                .toList();
        return new ImportTarget.Settings(sets, books.currencies().assets(), zone, LedgerClock.now());
    }

    private CompletableFuture<Answer> lookUp(Call call) throws InvalidException {
        ImportTarget.Keys keys = call.json(ImportTarget.Keys.class, "set, accounts and ids");
        if (Stream.of(keys.set(), keys.accounts(), keys.ids()).anyMatch(Objects::isNull)
                || keys.accounts().contains(null)
                || keys.ids().contains(null)
                || keys.accounts().size() + keys.ids().size() > ImportTarget.MAX_KEYS) {
            throw new Problem(400, "give a set, and at most " + ImportTarget.MAX_KEYS + " accounts and ids");
        }
        String set = TextChecks.set("set", keys.set(), books.sets());
        var accounts = read(set, StateTable.ACCOUNTS, keys.accounts());
        var ids = read(set, StateTable.IDEMPOTENCY_RECORDS, keys.ids());
        var lock = read(set, StateTable.SETTINGS, List.of(LockBooks.KEY));
        return CompletableFuture.allOf(accounts, ids, lock)
                .thenApplyAsync(
                        done -> Answer.json(new ImportTarget.Stored(
                                List.copyOf(accounts.join().values()),
                                ids.join(),
                                lock.join().get(LockBooks.KEY))),
                        call.loop());
    }

    private <T> CompletableFuture<Map<String, T>> read(String set, StateTable<T> table, List<String> keys) {
        Map<String, T> found = new ConcurrentHashMap<>();
        return CompletableFuture.allOf(keys.stream()
                        .map(key -> books.router()
                                .read(set, table, key)
                                .thenAccept(value -> value.ifPresent(present -> found.put(key, present))))
                        .toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> found);
    }
}
