package dev.twinbook.app.node;

import dev.twinbook.app.config.BadKey;
import dev.twinbook.app.config.SetConfig;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.json.Json;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code POST /v1/sets}: adds a Set while everything runs. Each node learns of it from the control Set. */
record SetsApi(NodeContext site, LedgerWiring ledger) implements Api {
    private record Wanted(
            @Nullable String name,
            @Nullable String home,
            @Nullable String backup,
            boolean async) {}

    private static final int MAX_SETS = 512;

    @Override
    public void addTo(HttpRoutes routes) {
        routes.post("/v1/sets", Scope.ADMIN, Endpoint.blocking(this::add));
    }

    private Answer add(Call call) {
        Caller caller = call.identity().caller(site.city(), Origin.Via.HTTP);
        SetSpec spec = specOf(call.json(Wanted.class, "name, and perhaps home, backup and async"));
        for (SetSpec other : ledger.sets().all()) {
            // Sets name folders, and some file systems ignore case.
            if (other.name().equalsIgnoreCase(spec.name()) && !other.name().equals(spec.name())) {
                throw new Problem(409, "there is a Set named " + other.name());
            }
        }
        if (ledger.sets().all().size() >= MAX_SETS) {
            throw new Problem(409, "a deployment has at most " + MAX_SETS + " Sets");
        }
        ledger.sets().add(ledger.control(), caller, List.of(spec));
        SetSpec stored = ledger.sets().find(spec.name()).orElseThrow();
        if (!stored.equals(spec)) {
            throw new Problem(409, "that Set exists, placed otherwise: " + Json.write(stored));
        }
        return Answer.json(stored);
    }

    private SetSpec specOf(Wanted wanted) {
        if (wanted.name() == null) {
            throw new Problem(400, "name is missing");
        }
        String home = city("home", Objects.requireNonNullElse(wanted.home(), site.city()));
        String backup = wanted.backup() == null ? nextAfter(home) : city("backup", wanted.backup());
        try {
            return new SetConfig(wanted.name(), home, backup, wanted.async())
                    .spec(site.deployment().cities().keySet());
        } catch (BadKey e) {
            throw new Problem(400, String.valueOf(e.getMessage()));
        }
    }

    private String city(String field, String name) {
        if (!site.deployment().cities().containsKey(name)) {
            throw new Problem(
                    400,
                    field + " must be one of the cities "
                            + site.deployment().cities().keySet());
        }
        return name;
    }

    private @Nullable String nextAfter(String home) {
        List<String> cities = List.copyOf(site.deployment().cities().keySet());
        return cities.size() == 1 ? null : cities.get((cities.indexOf(home) + 1) % cities.size());
    }
}
