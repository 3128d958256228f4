package dev.twinbook.admin.console;

import dev.twinbook.audit.Audits;
import dev.twinbook.audit.check.CacheKeyCheck;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.projections.redis.RedisOverview;
import java.util.List;
import java.util.function.Function;

/** Shows this city's Redis, and looks up or refreshes one key. */
public record CacheApi(Audits audits) implements Api {
    @Override
    public void addTo(HttpRoutes routes) {
        routes.get(
                "/v1/cache",
                Scope.READ_OR_OPERATE,
                Endpoint.blocking(
                        call -> Answer.json(RedisOverview.of(Parameters.checked(audits.site()::requireRedis)))));
        routes.get("/v1/cache/key", Scope.READ_OR_OPERATE, onKey(CacheKeyCheck::check));
        routes.post("/v1/cache/key/refresh", Scope.OPERATE, onKey(key -> key.refresh(audits.findings())));
    }

    private Endpoint onKey(Function<CacheKeyCheck, CacheKeyCheck.KeyState> work) {
        return Endpoint.blocking(call -> {
            call.allowOnly(List.of("key"));
            return Parameters.checked(() -> {
                try (CacheKeyCheck key = new CacheKeyCheck(audits.site(), call.required("key"))) {
                    return Answer.json(work.apply(key));
                }
            });
        });
    }
}
