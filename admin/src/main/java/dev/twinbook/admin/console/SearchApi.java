package dev.twinbook.admin.console;

import static java.util.Objects.requireNonNull;

import dev.twinbook.admin.console.SearchHit.Money;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.NotificationApi;
import dev.twinbook.gateway.api.ReadAuthorizer;
import dev.twinbook.gateway.api.StepApi;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.projections.sql.KeptMonths;
import dev.twinbook.projections.sql.Positions;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.risk.Alerts;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.saga.notify.Webhook;
import dev.twinbook.saga.notify.Webhooks;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code GET /v1/search}: whatever has an id, from every Set's writer; then accounts and orders whose names start so, and whatever has it as its reference or a metadata value. */
public record SearchApi(LedgerAccess books, Database database, Webhooks webhooks, Alerts alerts) implements Api {
    /**
     * @param unanswered the Sets that may hold more
     * @param behind the Sets whose newest events have not reached the SQL tables, and are found only by their whole id
     * @param more whether hits were left out
     * @param omitted which months' transactions were not searched by their text, if any
     */
    private record Found(
            Collection<SearchHit> hits,
            Set<String> unanswered,
            Set<String> behind,
            boolean more,
            @Nullable String omitted) {}

    /** The hit is made by the caller's thread, since that may read the log. */
    private record Probe(String set, CompletableFuture<Optional<Supplier<SearchHit>>> answer) {}

    private static final int MAX_TEXT = 512;
    private static final int MAX_OF_A_KIND = 20;
    /** A Set that waits must not hold up what the others have found. */
    private static final Duration TIMEOUT = Duration.ofSeconds(2);

    private static final String AFTER_ALL = Character.toString(Character.MAX_CODE_POINT);

    @Override
    public void addTo(HttpRoutes routes) {
        routes.get("/v1/search", Scope.READ, Endpoint.blocking(this::search));
    }

    private Answer search(Call call) {
        call.allowOnly(List.of("q"));
        String text = call.required("q");
        if (text.length() > MAX_TEXT || text.indexOf('\0') >= 0) {
            throw new Problem(400, "q must be an id of at most " + MAX_TEXT + " characters");
        }
        List<Probe> probes = Stream.concat(
                        books.sets().all().stream().flatMap(set -> probes(set.name(), text)),
                        notification(text).stream())
                .toList();
        Map<String, CompletableFuture<Long>> lastSeqs =
                books.sets().all().stream().collect(Collectors.toMap(SetSpec::name, set -> lastSeq(set.name())));
        List<SearchHit> hits = new ArrayList<>();
        Set<String> unanswered = new TreeSet<>();
        for (Probe probe : probes) {
            try {
                probe.answer().join().ifPresent(hit -> hits.add(hit.get()));
            } catch (CompletionException waiting) {
                unanswered.add(probe.set());
            }
        }
        if (call.identity().has(Scope.ADMIN)) {
            alerts.find(text).map(SearchHit::of).ifPresent(hits::add);
            webhooks.find(text).map(SearchHit::of).ifPresent(hits::add);
        }
        Set<String> behind = new TreeSet<>(lastSeqs.keySet());
        behind.removeIf(set -> tablesHave(set, requireNonNull(lastSeqs.get(set)).join()));
        KeptMonths kept = database.call(KeptMonths::read);
        TextSearch byText = new TextSearch(books, database, text, MAX_OF_A_KIND + 1);
        unanswered.addAll(byText.unindexedSets());
        List<List<SearchHit>> kinds = Stream.concat(
                        startingWith(text),
                        byText.hits(ReadAuthorizer.of(call, books).caller(), kept))
                .toList();
        List<SearchHit> more = kinds.stream()
                .flatMap(kind -> kind.stream().limit(MAX_OF_A_KIND))
                .distinct()
                .filter(listed -> hits.stream()
                        .noneMatch(exact ->
                                exact.kind().equals(listed.kind()) && exact.id().equals(listed.id())))
                .toList();
        hits.addAll(more);
        return Answer.json(new Found(
                hits,
                unanswered,
                behind,
                kinds.stream().anyMatch(kind -> kind.size() > MAX_OF_A_KIND),
                kept.omission(Instant.EPOCH).orElse(null)));
    }

    /** Zero for a Set that is silent, which its probes report. */
    private CompletableFuture<Long> lastSeq(String set) {
        return read(set, StateTable.LAST_SEQ, "")
                .thenApply(last -> last.orElseThrow().seq())
                .orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(silent -> 0L);
    }

    private boolean tablesHave(String set, long seq) {
        return database.call(connection -> Positions.READ_TABLES.of(connection, set))
                        .orElse(Checkpoint.START)
                        .seq()
                >= seq;
    }

    private Stream<Probe> probes(String set, String text) {
        Currencies currencies = books.currencies();
        String name = text.contains("@") ? text : text + "@" + set;
        Stream<Probe> byId = Stream.of(
                probe(
                        set,
                        read(set, StateTable.IDEMPOTENCY_RECORDS, text),
                        remembered -> SearchHit.command(
                                text, set, remembered, books.log().eventAt(set, remembered.seq()), currencies)),
                probe(set, StepApi.find(books, set, text), step -> SearchHit.of(step, currencies)));
        if (!Names.isIn(name, set)) {
            return byId;
        }
        return Stream.concat(
                Stream.of(
                        probe(set, read(set, StateTable.ACCOUNTS, name), account -> SearchHit.of(account, currencies)),
                        probe(set, read(set, StateTable.ORDERS, name), order -> SearchHit.of(order, currencies)),
                        probe(set, read(set, StateTable.HOLDS, name), hold -> SearchHit.of(hold, currencies)),
                        probe(set, read(set, StateTable.DOCUMENTS, name), SearchHit::of)),
                byId);
    }

    private Optional<Probe> notification(String text) {
        Matcher id = NotificationApi.ID.matcher(text);
        return (id.matches() ? webhooks.find(id.group(1)) : Optional.<Webhook>empty())
                .flatMap(webhook -> NotificationApi.endpointOf(books, webhook, id))
                .map(endpoint -> {
                    String key = Notice.key(endpoint.id(), Long.parseLong(id.group(3)));
                    return probe(
                            endpoint.set(),
                            read(endpoint.set(), StateTable.NOTICES, key),
                            notice -> SearchHit.of(notice, endpoint.webhook()));
                });
    }

    private <T> CompletableFuture<Optional<T>> read(String set, StateTable<T> table, String key) {
        return books.router().read(set, table, key);
    }

    private static <T> Probe probe(String set, CompletableFuture<Optional<T>> read, Function<T, SearchHit> show) {
        return new Probe(
                set,
                read.thenApply(found -> found.<Supplier<SearchHit>>map(value -> () -> show.apply(value)))
                        .orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS));
    }

    private Stream<List<SearchHit>> startingWith(String text) {
        List<SearchHit> accounts = database.query(
                "select account, status, balance, currency from books.accounts where account >= ? and account < ? order by account limit ?",
                row -> SearchHit.account(row.getString(1), row.getString(2), money(row)),
                text,
                text + AFTER_ALL,
                MAX_OF_A_KIND + 1);
        List<SearchHit> orders = database.query(
                "select order_name, state, amount, currency, payee from books.orders where order_name >= ? and order_name < ? order by order_name limit ?",
                row -> SearchHit.order(row.getString(1), row.getString(2), money(row), row.getString(5)),
                text,
                text + AFTER_ALL,
                MAX_OF_A_KIND + 1);
        return Stream.of(accounts, orders);
    }

    private Money money(ResultSet row) throws SQLException {
        return Money.of(row.getLong(3), row.getString(4), books.currencies());
    }
}
