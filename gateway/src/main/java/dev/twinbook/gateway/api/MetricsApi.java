package dev.twinbook.gateway.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;

/** {@code GET /metrics}, in Prometheus's text format. */
public final class MetricsApi implements Api {
    private static final String FORMAT = "text/plain; version=0.0.4; charset=utf-8";

    private final PrometheusMeterRegistry meters;

    public MetricsApi(PrometheusMeterRegistry meters) {
        this.meters = meters;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.get(
                "/metrics",
                Scope.READ,
                Endpoint.blocking(
                        call -> new Answer(200, FORMAT, meters.scrape(FORMAT).getBytes(UTF_8))));
    }
}
