package dev.twinbook.gateway.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import io.vertx.core.http.HttpMethod;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Tells a load balancer whether to send commands to this node. It needs no token, so it gives no reason. */
public final class ReadyApi implements Api {
    private static final Answer READY = Answer.json(Map.of("status", "ready")).with("cache-control", "no-store");

    private final BooleanSupplier canCommit;

    /** @param canCommit it must not wait */
    public ReadyApi(BooleanSupplier canCommit) {
        this.canCommit = canCommit;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.add(HttpMethod.GET, "/ready", null, call -> {
            if (!canCommit.getAsBoolean()) {
                throw new Problem(503, "this node cannot get a command committed now");
            }
            return completedFuture(READY);
        });
    }
}
