package dev.twinbook.gateway.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Whether the node is up, and how its parts are doing. */
public final class StatusApi implements Api {
    private static final Answer UP = Answer.json(Map.of("status", "ok"));

    private final Supplier<?> status;

    /** @param status gives any object that can be written as JSON; it may block */
    public StatusApi(Supplier<?> status) {
        this.status = status;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.add(HttpMethod.GET, "/health", null, call -> completedFuture(UP));
        routes.byName()
                .get(
                        "/v1/status",
                        List.of(Scope.READ, Scope.FINANCE, Scope.OPERATE),
                        Endpoint.blocking(call -> Answer.json(status.get())));
    }
}
