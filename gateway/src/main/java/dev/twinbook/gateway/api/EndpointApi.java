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
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.NotifiedPrefixes;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.Subscribers;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.saga.calls.CallLimiter;
import dev.twinbook.saga.notify.AddressCheck;
import dev.twinbook.saga.notify.EndpointInSet;
import dev.twinbook.saga.notify.SecretState;
import dev.twinbook.saga.notify.Webhook;
import dev.twinbook.saga.notify.Webhooks;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Adds, lists and removes merchants' endpoints, and rotates their secrets. */
public final class EndpointApi implements Api {
    /** @param secret only in the answer that makes it */
    private record Shown(
            String id,
            @Nullable String payee,
            @Nullable String prefix,
            @Nullable String set,
            String url,
            int maxInFlight,
            Instant createdAt,
            SecretState secretState,
            @Nullable String secret) {}

    private record Wanted(
            @Nullable String payee,
            @Nullable String prefix,
            @Nullable String url,
            @Nullable Integer maxInFlight) {}

    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final Duration DEFAULT_OVERLAP = Duration.ofDays(7);
    private static final Duration MAX_OVERLAP = Duration.ofDays(365);

    private final LedgerAccess books;
    private final Webhooks webhooks;
    private final ControlWriter control;

    public EndpointApi(LedgerAccess books, Webhooks webhooks, ControlWriter control) {
        this.books = books;
        this.webhooks = webhooks;
        this.control = control;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().post("/v1/endpoints", Scope.ADMIN, this::add);
        routes.byName().get("/v1/endpoints", Scope.ADMIN, this::list);
        routes.byName().post("/v1/endpoints/{endpoint}/rotate", Scope.ADMIN, Endpoint.blocking(this::rotate));
        routes.byName()
                .add(HttpMethod.DELETE, "/v1/endpoints/{endpoint}", Scope.ADMIN, Endpoint.blocking(this::remove));
    }

    private CompletableFuture<Answer> add(Call call) throws InvalidException {
        Wanted wanted = call.json(Wanted.class, "payee or prefix, and url");
        String url = wanted.url();
        if ((wanted.payee() == null) == (wanted.prefix() == null) || url == null) {
            throw new Problem(400, "the body must have url, and either payee or prefix");
        }
        Integer maxInFlight = wanted.maxInFlight();
        if (maxInFlight != null && (maxInFlight < 1 || maxInFlight > CallLimiter.MAX)) {
            throw new Problem(400, "max_in_flight must be from 1 to " + CallLimiter.MAX);
        }
        String payee = wanted.payee() != null
                ? TextChecks.name("payee", wanted.payee(), books.sets())
                : payeeOfPrefix(requireNonNull(wanted.prefix()));
        ReadAuthorizer readAuthorizer = ReadAuthorizer.of(call, books);
        requireReadable(readAuthorizer, payee);
        return call.offLoop(() -> {
            if (wanted.payee() != null
                    && books.router()
                            .read(Names.setOf(payee), StateTable.ACCOUNTS, payee)
                            .join()
                            .isEmpty()) {
                throw new Problem(404, "there is no account " + payee);
            }
            try {
                Webhooks.Issued added = webhooks.add(control, readAuthorizer.caller(), payee, url, maxInFlight);
                return Answer.json(
                        awaitWriter(added.webhook(), true) ? 200 : 202,
                        Answer.JSON,
                        shown(added.webhook(), added.secret()));
            } catch (AddressCheck.Refused e) {
                throw new Problem(400, requireNonNull(e.getMessage()));
            }
        });
    }

    /** {@code seller:} covers every Set, and {@code seller:@eu} one. */
    private String payeeOfPrefix(String text) throws InvalidException {
        String name = TextChecks.name("prefix", text, books.sets());
        if (Names.isOwn(name)) {
            throw new Problem(400, "the product's own accounts have no notifications");
        }
        return NotifiedPrefixes.payee(
                name.substring(0, name.indexOf('@')), text.contains("@") ? Names.setOf(name) : null);
    }

    private static void requireReadable(ReadAuthorizer readAuthorizer, String payee) {
        String prefix = NotifiedPrefixes.prefixOf(payee);
        if (prefix == null) {
            readAuthorizer.requireAccount(payee);
        } else {
            readAuthorizer.requirePrefix(prefix);
        }
    }

    private CompletableFuture<Answer> list(Call call) throws InvalidException {
        call.allowOnly(List.of("payee"));
        String payee = Parameters.name(call, "payee", books.sets());
        Caller caller = ReadAuthorizer.of(call, books).caller();
        return call.offLoop(() -> Answer.json(Map.of(
                "endpoints",
                webhooks.live().stream()
                        .filter(webhook -> caller.covers(webhook.payee()) && (payee == null || webhook.covers(payee)))
                        .map(webhook -> shown(webhook, null))
                        .toList())));
    }

    private Shown shown(Webhook webhook, @Nullable String secret) {
        return new Shown(
                webhook.id(),
                webhook.prefix() == null ? webhook.payee() : null,
                webhook.prefix(),
                webhook.prefix() == null ? null : webhook.onlySet(),
                webhook.url(),
                webhook.callsAtOnce(),
                webhook.createdAt(),
                webhooks.secretState(webhook),
                secret);
    }

    private Answer rotate(Call call) {
        ReadAuthorizer readAuthorizer = ReadAuthorizer.of(call, books);
        String id = find(webhooks, readAuthorizer, call.path("endpoint")).id();
        call.allowOnly(List.of("overlap"));
        if (call.body().length > 0) {
            throw new Problem(400, "this call takes no body; give overlap as a query parameter");
        }
        try {
            Webhooks.Issued rotated = webhooks.rotate(
                            control, readAuthorizer.caller(), id, overlap(call.query("overlap")))
                    .orElseThrow(() -> unknown(id));
            return Answer.json(shown(rotated.webhook(), rotated.secret()));
        } catch (AddressCheck.Refused e) {
            throw new Problem(400, requireNonNull(e.getMessage()));
        }
    }

    private static Duration overlap(@Nullable String text) {
        try {
            Duration overlap = text == null ? DEFAULT_OVERLAP : Duration.parse(text);
            if (!overlap.isNegative() && overlap.compareTo(MAX_OVERLAP) <= 0) {
                return overlap;
            }
        } catch (DateTimeParseException expected) {
            // The message below covers it.
        }
        throw new Problem(400, "overlap must be a duration from PT0S to P" + MAX_OVERLAP.toDays() + "D");
    }

    private static Problem unknown(String id) {
        return new Problem(404, "there is no endpoint " + id);
    }

    private Answer remove(Call call) {
        ReadAuthorizer readAuthorizer = ReadAuthorizer.of(call, books);
        Webhook webhook = find(webhooks, readAuthorizer, call.path("endpoint"));
        webhooks.remove(control, readAuthorizer.caller(), webhook.id());
        return Answer.json(awaitWriter(webhook, false) ? 200 : 202, Answer.JSON, Map.of("removed", webhook.id()));
    }

    static Webhook find(Webhooks webhooks, ReadAuthorizer readAuthorizer, String id) {
        Webhook webhook = webhooks.find(id).orElseThrow(() -> unknown(id));
        requireReadable(readAuthorizer, webhook.payee());
        return webhook;
    }

    static List<EndpointInSet> inEachSet(LedgerAccess books, Webhook webhook) {
        return books.sets().all().stream()
                .filter(set -> webhook.reaches(set.name()))
                .map(set -> new EndpointInSet(webhook, set.name()))
                .toList();
    }

    public static CompletableFuture<Optional<Subscribers.Subscription>> feed(
            LedgerAccess books, EndpointInSet endpoint) {
        return books.router()
                .read(endpoint.set(), StateTable.SUBSCRIBERS, endpoint.payee())
                .thenApply(found -> found.flatMap(subscribers -> subscribers.feed(endpoint.id())));
    }

    /** Whether each of its Sets has taken the change up, so that it holds for every later event. */
    private boolean awaitWriter(Webhook webhook, boolean subscribed) {
        return Waiting.until(
                TIMEOUT,
                () -> inEachSet(books, webhook).stream()
                        .allMatch(endpoint -> feed(books, endpoint)
                                .thenApply(feed -> feed.isPresent() == subscribed)
                                .exceptionally(waiting -> false)
                                .join()));
    }
}
