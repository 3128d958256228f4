package dev.twinbook.admin.console;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.EndpointApi;
import dev.twinbook.gateway.api.NotificationView;
import dev.twinbook.gateway.api.StepApi;
import dev.twinbook.gateway.api.StepView;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.OrderMove;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.Subscribers;
import dev.twinbook.projections.sql.KeptMonths;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.saga.notify.EndpointInSet;
import dev.twinbook.saga.notify.Webhooks;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderState;
import dev.twinbook.schemas.event.Step;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** What an order's latest events set off: its saga steps and its notifications. */
public record TrailApi(LedgerAccess books, Database database, Webhooks webhooks) implements Api {
    private record Move(OrderState from, OrderState to, OrderMove move) {}

    private record Sent(String url, @JsonUnwrapped NotificationView notification) {}

    /** @param complete false if the order has earlier events, which were not looked at */
    private record Trail(List<StepView> steps, List<Sent> notifications, boolean complete, List<Move> moves) {}

    private static final int LATEST_EVENTS = 20;

    private static final List<Move> MOVES = Stream.of(OrderMove.values())
            .flatMap(move -> new TreeMap<>(move.moves())
                    .entrySet().stream().map(states -> new Move(states.getKey(), states.getValue(), move)))
            .toList();

    @Override
    public void addTo(HttpRoutes routes) {
        routes.get("/v1/orders/{order}/trail", Scope.READ, this::trail);
    }

    private CompletableFuture<Answer> trail(Call call) throws InvalidException {
        String name = TextChecks.name("order", call.path("order"), books.sets());
        String set = Names.setOf(name);
        return call.offLoop(() -> {
            Order order = books.router()
                    .read(set, StateTable.ORDERS, name)
                    .join()
                    .orElseThrow(() -> new Problem(404, "there is no order " + name));
            KeptMonths kept = database.call(KeptMonths::read);
            kept.require(kept.neededByOrder(database, name));
            List<Long> newestFirst = database.query(
                    "select seq from books.order_events where order_name = ? order by seq desc limit ?",
                    row -> row.getLong(1),
                    name,
                    LATEST_EVENTS + 1);
            List<Long> seqs = newestFirst.stream().limit(LATEST_EVENTS).sorted().toList();
            boolean complete = seqs.size() == newestFirst.size();
            return Answer.json(new Trail(steps(set, seqs), notifications(order, seqs), complete, MOVES));
        });
    }

    /** Finished steps between Sets are only in the log. A bank's can change with no event of the order. */
    private List<StepView> steps(String set, List<Long> seqs) {
        Map<String, Step> latest = new LinkedHashMap<>();
        seqs.stream()
                .flatMap(seq -> books.log().eventAt(set, seq).stream())
                .flatMap(event -> event.steps().stream())
                .forEach(step -> latest.put(step.id(), step));
        return joinAll(latest.values().stream()
                        .map(logged -> StepApi.find(books, set, logged.id()).thenApply(now -> now.orElse(logged))))
                .map(step -> StepView.of(books, set, step))
                .toList();
    }

    private List<Sent> notifications(Order order, List<Long> seqs) {
        return joinAll(webhooks.live().stream()
                        .filter(webhook -> order.allParts().stream().anyMatch(part -> webhook.covers(part.payee())))
                        .flatMap(webhook -> sentTo(new EndpointInSet(webhook, Names.setOf(order.order())), seqs)))
                .flatMap(List::stream)
                .toList();
    }

    private Stream<CompletableFuture<List<Sent>>> sentTo(EndpointInSet endpoint, List<Long> seqs) {
        NoticeSearch search = new NoticeSearch(books.router(), endpoint.set(), endpoint.id());
        CompletableFuture<Long> count = EndpointApi.feed(books, endpoint)
                .thenApply(feed -> feed.map(Subscribers.Subscription::count).orElse(0L));
        // A URL's path or query may be a secret, which only admins are shown.
        String host = URI.create(endpoint.webhook().url()).resolve("/").toString();
        return seqs.stream()
                .map(seq -> count.thenComposeAsync(last -> search.find(seq, 1, last))
                        .thenApply(found -> found.stream()
                                .map(notice -> new Sent(host, NotificationView.of(notice)))
                                .toList()));
    }

    /** Starts them all before it waits for any. */
    private static <T> Stream<T> joinAll(Stream<CompletableFuture<T>> work) {
        return work.toList().stream().map(CompletableFuture::join);
    }
}
