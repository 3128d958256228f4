package dev.twinbook.admin.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.Paging;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.risk.Alert;
import dev.twinbook.risk.Alerts;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Lists risk alerts. Only admins may, since a suspect must not learn of them. */
public final class AlertApi implements Api {
    private record Shown(@JsonUnwrapped Alert alert, int scale) {}

    private final LedgerAccess books;
    private final Alerts alerts;

    public AlertApi(LedgerAccess books, Alerts alerts) {
        this.books = books;
        this.alerts = alerts;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().get("/v1/alerts", Scope.ADMIN, this::list);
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
            List<Shown> shown = page.alerts().stream()
                    .map(alert -> new Shown(alert, books.currencies().scale(alert.currency())))
                    .toList();
            return Paging.page("alerts", shown, page.next());
        });
    }
}
