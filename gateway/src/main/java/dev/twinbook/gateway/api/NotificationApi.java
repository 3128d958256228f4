package dev.twinbook.gateway.api;

import static java.util.Objects.requireNonNull;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.ledger.rules.Notices;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.Subscribers;
import dev.twinbook.saga.notify.EndpointInSet;
import dev.twinbook.saga.notify.Webhook;
import dev.twinbook.saga.notify.WebhookBody;
import dev.twinbook.saga.notify.Webhooks;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Lists and resends what an endpoint is owed or was sent, from the writer's state. */
public final class NotificationApi implements Api {

    /** The groups are the endpoint's id, the Set if it has a prefix, and the number. */
    public static final Pattern ID = Pattern.compile("(ep_\\p{XDigit}+)(?:_([\\w-]+))?-\\d+-(\\d{1,18})");

    /** A cursor is the place of a Set in the list times this, plus a notification's number. */
    private static final long CURSORS_PER_SET = 1_000_000_000_000L;

    private static final int SEARCHED_PER_PAGE = 1_000;

    private final LedgerAccess books;
    private final Webhooks webhooks;

    public NotificationApi(LedgerAccess books, Webhooks webhooks) {
        this.books = books;
        this.webhooks = webhooks;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().get("/v1/endpoints/{endpoint}/notifications", Scope.READ, Endpoint.blocking(this::list));
        routes.byName().post("/v1/notifications/{notification}/resend", Scope.ADMIN, Endpoint.blocking(this::resend));
    }

    private Answer list(Call call) {
        call.allowOnly(List.of("state", "limit", "cursor"));
        Paging paging = Paging.of(call);
        Notice.DeliveryStage state = Parameters.constant(call, "state", Notice.DeliveryStage.class);
        Webhook webhook = EndpointApi.find(webhooks, ReadAuthorizer.of(call, books), call.path("endpoint"));
        List<EndpointInSet> sets = EndpointApi.inEachSet(books, webhook);
        List<NotificationView> found = new ArrayList<>();
        long before = Math.min(paging.before(), sets.size() * CURSORS_PER_SET);
        long budget = state == null ? paging.limit() : SEARCHED_PER_PAGE;
        while (before > 1 && budget > 0 && found.size() < paging.limit()) {
            int place = (int) ((before - 1) / CURSORS_PER_SET);
            long base = place * CURSORS_PER_SET;
            EndpointInSet endpoint = sets.get(place);
            long count = EndpointApi.feed(books, endpoint)
                    .join()
                    .map(Subscribers.Subscription::count)
                    .orElse(0L);
            long newest = Math.min(count, before - 1 - base);
            long searched = Math.min(newest, budget);
            List<Notice> more = readBack(endpoint, newest, searched)
                    .filter(notice ->
                            state == null || state == notice.progress().stage())
                    .limit(paging.limit() - found.size())
                    .toList();
            more.forEach(notice -> found.add(NotificationView.of(notice)));
            budget -= searched;
            long oldest =
                    found.size() == paging.limit() ? more.get(more.size() - 1).number() : newest - searched + 1;
            before = oldest > 1 ? base + oldest : base;
        }
        return Paging.page("notifications", found, before > 1 ? before : null);
    }

    private Stream<Notice> readBack(EndpointInSet endpoint, long newest, long count) {
        var reads = LongStream.range(0, count)
                .mapToObj(back -> read(endpoint, newest - back))
                .toList();
        return reads.stream().flatMap(read -> read.join().stream());
    }

    /** @param id a match of {@link #ID} */
    public static Optional<EndpointInSet> endpointOf(LedgerAccess books, Webhook webhook, Matcher id) {
        return EndpointApi.inEachSet(books, webhook).stream()
                .filter(endpoint -> id.group(2) == null || id.group(2).equals(endpoint.set()))
                .findFirst();
    }

    private Answer resend(Call call) {
        String id = call.path("notification");
        Problem unknown = new Problem(404, "there is no notification " + id);
        Matcher parts = ID.matcher(id);
        if (!parts.matches()) {
            throw unknown;
        }
        ReadAuthorizer readAuthorizer = ReadAuthorizer.of(call, books);
        Webhook webhook = EndpointApi.find(webhooks, readAuthorizer, parts.group(1));
        EndpointInSet endpoint = endpointOf(books, webhook, parts).orElseThrow(() -> unknown);
        Notice notice = read(endpoint, Long.parseLong(parts.group(3)))
                .join()
                .filter(found -> WebhookBody.id(found).equals(id))
                .orElseThrow(() -> unknown);
        Command command = Notices.command(
                endpoint.payee(), endpoint.id(), new Notices.Resend(endpoint.payee(), endpoint.id(), notice.number()));
        Reply reply = books.router()
                .send(readAuthorizer.caller(), List.of(command))
                .join()
                .get(0);
        if (reply.status() != Status.ACCEPTED) {
            throw reply.status() == Status.RETRY ? new Problem(503, requireNonNull(reply.message())) : unknown;
        }
        return Answer.json(Map.of("resent", id));
    }

    private CompletableFuture<Optional<Notice>> read(EndpointInSet endpoint, long number) {
        return books.router().read(endpoint.set(), StateTable.NOTICES, Notice.key(endpoint.id(), number));
    }
}
