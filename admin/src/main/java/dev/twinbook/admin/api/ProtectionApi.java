package dev.twinbook.admin.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.Paging;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.api.ReadAuthorizer;
import dev.twinbook.gateway.health.Health;
import dev.twinbook.gateway.health.Route;
import dev.twinbook.gateway.health.RouteDecision;
import dev.twinbook.gateway.health.RouteOverride;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.protection.Breakers;
import dev.twinbook.gateway.protection.Switches;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows routes, breakers and switches, and takes an operator's word on them. */
public final class ProtectionApi implements Api {
    private record Wanted(@Nullable String mode, @Nullable String reason) {}

    private static final int MAX_REASON = 512;

    private final LedgerAccess books;
    private final ControlWriter control;
    private final Health health;
    private final Switches switches;
    private final Breakers breakers;

    public ProtectionApi(
            LedgerAccess books, ControlWriter control, Health health, Switches switches, Breakers breakers) {
        this.books = books;
        this.control = control;
        this.health = health;
        this.switches = switches;
        this.breakers = breakers;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.get("/v1/routes", Scope.READ_OR_OPERATE, Endpoint.blocking(call -> routes()));
        routes.get("/v1/routes/decisions", Scope.READ_OR_OPERATE, Endpoint.blocking(this::decisions));
        routes.post("/v1/routes/{route}", Scope.OPERATE, Endpoint.blocking(this::override));
        routes.get(
                "/v1/breakers",
                Scope.READ_OR_OPERATE,
                Endpoint.blocking(call -> Answer.json(Map.of("breakers", breakers.statuses()))));
        routes.get("/v1/switches", Scope.READ_OR_OPERATE, call -> completedFuture(switches()));
        routes.post("/v1/switches/{feature}", Scope.OPERATE, Endpoint.blocking(this::flip));
    }

    private Answer routes() {
        Map<String, @Nullable Object> answer = new LinkedHashMap<>();
        answer.put("routes", health.statuses());
        answer.put("problem", health.problem());
        return Answer.json(answer);
    }

    private Answer switches() {
        return Answer.json(Map.of("switches", switches.statuses()));
    }

    private Answer decisions(Call call) {
        call.allowOnly(List.of("route", "limit", "cursor"));
        Paging paging = Paging.of(call);
        String route = call.query("route");
        RouteDecision.Page page =
                health.decisions(route == null ? null : route(route).id(), paging.before(), paging.limit());
        return Paging.page("decisions", page.decisions(), page.next());
    }

    private Route route(String id) {
        return health.find(id)
                .orElseThrow(() -> new Problem(404, "there is no such route; twinbook routes lists them"));
    }

    private Answer override(Call call) {
        Caller caller = operator(call);
        Route route = route(call.path("route"));
        Wanted wanted = wanted(call);
        String mode = Parameters.choice("mode", wanted.mode(), List.of("block", "open", "auto"), word -> word);
        boolean block = mode.equals("block");
        if (!route.canBeBlocked()) {
            throw new Problem(400, route.id() + " is only watched; Sets and lines can be blocked and opened");
        }
        if (block && !health.mayBlock(route)) {
            throw new Problem(409, route.id() + " is the last route of its kind, and stays open");
        }
        RouteOverride word = new RouteOverride(route, block, caller.origin().token(), wanted.reason());
        health.override(control, caller, route, mode.equals("auto") ? Optional.empty() : Optional.of(word));
        return routes();
    }

    private Answer flip(Call call) {
        Caller caller = operator(call);
        Switches.Feature feature = Parameters.constant("the switch", call.path("feature"), Switches.Feature.class);
        Wanted wanted = wanted(call);
        Switches.set(
                control,
                caller,
                feature,
                Parameters.constant("mode", wanted.mode(), Switches.Mode.class),
                wanted.reason());
        return switches();
    }

    private static Wanted wanted(Call call) {
        Wanted wanted = call.json(Wanted.class, "mode and perhaps reason");

        String reason = wanted.reason();
        if (reason != null && !reason.matches("[^\\p{Cc}\\p{Cs}]{0," + MAX_REASON + "}")) {
            throw new Problem(400, "reason must be one line of at most " + MAX_REASON + " characters");
        }
        return wanted;
    }

    private Caller operator(Call call) {
        return ReadAuthorizer.of(call, books).caller();
    }
}
