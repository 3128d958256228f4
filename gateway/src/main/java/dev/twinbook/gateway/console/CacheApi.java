package dev.twinbook.gateway.console;

import dev.twinbook.audit.Audits;
import dev.twinbook.audit.check.CacheKey;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.Routes;
import dev.twinbook.replication.redis.CacheSurvey;
import java.util.List;
import java.util.function.Function;

/** Shows this city's Redis, and looks up or refreshes one key. */
public record CacheApi(Audits audits) implements Api {
    @Override
    public void addTo(Routes routes) {
        routes.get(
                "/v1/cache",
                Scope.READ,
                Endpoint.blocking(
                        call -> Answer.json(CacheSurvey.of(audits.site().redis()))));
        routes.get("/v1/cache/key", Scope.READ, onKey(CacheKey::look));
        routes.post("/v1/cache/key/refresh", Scope.ADMIN, onKey(key -> key.refresh(audits.findings())));
    }

    private Endpoint onKey(Function<CacheKey, CacheKey.State> work) {
        return Endpoint.blocking(call -> {
            call.allowOnly(List.of("key"));
            return Parameters.checked(() -> {
                try (CacheKey key = new CacheKey(audits.site(), call.required("key"))) {
                    return Answer.json(work.apply(key));
                }
            });
        });
    }
}
