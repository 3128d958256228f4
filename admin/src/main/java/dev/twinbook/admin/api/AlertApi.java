package dev.twinbook.admin.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.Paging;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.projections.sql.Transaction;
import dev.twinbook.risk.Alert;
import dev.twinbook.risk.Alerts;
import dev.twinbook.schemas.event.EventType;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists risk alerts. Only admins may, since a suspect must not learn of them. */
public final class AlertApi implements Api {
    private record Shown(@JsonUnwrapped Alert alert, int scale) {}

    /** The alert's account's side of a payment. Money in is positive. */
    private record Payment(
            long seq,
            Instant time,
            String transaction,
            EventType type,
            long amount,
            String currency,
            int scale,
            @Nullable String counterparty,
            @Nullable String order,
            @Nullable String reference) {}

    private record Payments(
            Shown alert, List<Payment> payments, @Nullable String next) {}

    private final LedgerAccess books;
    private final Alerts alerts;

    public AlertApi(LedgerAccess books, Alerts alerts) {
        this.books = books;
        this.alerts = alerts;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().get("/v1/alerts", Scope.ADMIN, this::list);
        routes.get("/v1/alerts/{alert}/payments", Scope.ADMIN, Endpoint.blocking(this::payments));
    }

    private CompletableFuture<Answer> list(Call call) throws InvalidException {
        call.allowOnly(List.of("account", "rule", "limit", "cursor"));
        Paging paging = Paging.of(call);
        String account = Parameters.name(call, "account", books.sets());
        String rule = call.query("rule");
        if (rule != null && !TextChecks.isName(rule)) {
            throw new Problem(400, "rule must be a rule's name");
        }
        List<String> prefixes = call.identity().prefixes();
        return call.offLoop(() -> {
            Alerts.Page page = alerts.list(account, rule, prefixes, paging.before(), paging.limit());
            List<Shown> shown = page.alerts().stream().map(this::shown).toList();
            return Paging.page("alerts", shown, page.next());
        });
    }

    private Shown shown(Alert alert) {
        return new Shown(alert, books.currencies().scale(alert.currency()));
    }

    /** Newest first, from the log, so that they are there as soon as the alert is. */
    private Answer payments(Call call) {
        call.allowOnly(List.of("limit", "cursor"));
        Paging paging = Paging.of(call);
        Alert alert = Optional.of(call.path("alert"))
                .filter(TextChecks::isName)
                .flatMap(alerts::find)
                .orElseThrow(() -> new Problem(404, "there is no such alert"));
        Shown shown = shown(alert);
        List<Long> seqs = alert.seqs().stream()
                .filter(seq -> seq < paging.before())
                .sorted(Comparator.reverseOrder())
                .toList();
        List<Payment> payments = seqs.stream()
                .limit(paging.limit())
                .flatMap(seq -> books.log().eventAt(alert.set(), seq).stream())
                // After an accepted loss, a later event may have the seq of a lost one.
                .filter(event -> !event.time().isAfter(alert.time()))
                .flatMap(event -> paymentsOf(shown, Transaction.of(event)))
                .toList();
        String next =
                seqs.size() > paging.limit() ? seqs.get(paging.limit() - 1).toString() : null;
        return Answer.json(new Payments(shown, payments, next));
    }

    private static Stream<Payment> paymentsOf(Shown shown, Transaction whole) {
        return IntStream.range(0, whole.entries().size())
                .filter(index -> whole.entries()
                        .get(index)
                        .account()
                        .equals(shown.alert().account()))
                .mapToObj(index -> new Payment(
                        whole.seq(),
                        whole.time(),
                        whole.id(),
                        whole.type(),
                        whole.entries().get(index).amount(),
                        shown.alert().currency(),
                        shown.scale(),
                        whole.counterparty(index),
                        whole.order(),
                        whole.reference()));
    }
}
