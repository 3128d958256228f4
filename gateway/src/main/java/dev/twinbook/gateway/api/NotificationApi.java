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
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.ledger.rules.Notices;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.Subscribers;
import dev.twinbook.saga.notify.Webhook;
import dev.twinbook.saga.notify.WebhookBody;
import dev.twinbook.saga.notify.Webhooks;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Lists and resends what an endpoint is owed or was sent, from the writer's state. */
public final class NotificationApi implements Api {

    public static final Pattern ID = Pattern.compile("(\\w+)-\\d+-(\\d{1,18})");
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
        long count = EndpointApi.feed(books, webhook)
                .join()
                .map(Subscribers.Subscription::count)
                .orElse(0L);
        long newest = Math.min(count, paging.before() - 1);
        long searched = Math.min(newest, state == null ? paging.limit() : SEARCHED_PER_PAGE);
        var reads = LongStream.range(0, searched)
                .mapToObj(back -> read(webhook, newest - back))
                .toList();
        List<Notice> found = reads.stream()
                .flatMap(read -> read.join().stream())
                .filter(notice -> state == null || state == notice.progress().stage())
                .limit(paging.limit())
                .toList();
        long oldest =
                found.size() == paging.limit() ? found.get(found.size() - 1).number() : newest - searched + 1;
        return Paging.page(
                "notifications", found.stream().map(NotificationView::of).toList(), oldest > 1 ? oldest : null);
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
        Notice notice = read(webhook, Long.parseLong(parts.group(2)))
                .join()
                .filter(found -> WebhookBody.id(found).equals(id))
                .orElseThrow(() -> unknown);
        Command command = Notices.command(
                webhook.payee(), webhook.id(), new Notices.Resend(webhook.payee(), webhook.id(), notice.number()));
        Reply reply = books.router()
                .send(readAuthorizer.caller(), List.of(command))
                .join()
                .get(0);
        if (reply.status() != Status.ACCEPTED) {
            throw reply.status() == Status.RETRY ? new Problem(503, requireNonNull(reply.message())) : unknown;
        }
        return Answer.json(Map.of("resent", id));
    }

    private CompletableFuture<Optional<Notice>> read(Webhook webhook, long number) {
        return books.router().read(Names.setOf(webhook.payee()), StateTable.NOTICES, Notice.key(webhook.id(), number));
    }
}
