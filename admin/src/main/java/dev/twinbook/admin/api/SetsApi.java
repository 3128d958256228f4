package dev.twinbook.admin.api;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.json.Json;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code POST /v1/sets}: adds a Set while everything runs. Each node learns of it from the control Set.
 *
 * @param check throws {@link IllegalArgumentException} for a Set that the configuration would refuse too
 */
public record SetsApi(LedgerAccess books, ControlWriter control, List<String> cities, Consumer<SetSpec> check)
        implements Api {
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
        Caller caller = call.identity().caller(books.city(), Origin.Via.HTTP);
        SetSpec spec = specOf(call.json(Wanted.class, "name, and perhaps home, backup and async"));
        for (SetSpec other : books.sets().all()) {
            // Sets name folders, and some file systems ignore case.
            if (other.name().equalsIgnoreCase(spec.name()) && !other.name().equals(spec.name())) {
                throw new Problem(409, "there is a Set named " + other.name());
            }
        }
        if (books.sets().all().size() >= MAX_SETS) {
            throw new Problem(409, "a deployment has at most " + MAX_SETS + " Sets");
        }
        books.sets().add(control, caller, List.of(spec));
        SetSpec stored = books.sets().find(spec.name()).orElseThrow();
        if (!stored.equals(spec)) {
            throw new Problem(409, "that Set exists, placed otherwise: " + Json.write(stored));
        }
        return Answer.json(stored);
    }

    private SetSpec specOf(Wanted wanted) {
        if (wanted.name() == null) {
            throw new Problem(400, "name is missing");
        }
        String home = city("home", Objects.requireNonNullElse(wanted.home(), books.city()));
        String backup = wanted.backup() == null ? nextAfter(home) : city("backup", wanted.backup());
        SetSpec spec = new SetSpec(wanted.name(), home, backup, wanted.async());
        try {
            check.accept(spec);
            return spec;
        } catch (IllegalArgumentException e) {
            throw new Problem(400, String.valueOf(e.getMessage()));
        }
    }

    private String city(String field, String name) {
        if (!cities.contains(name)) {
            throw new Problem(400, field + " must be one of the cities " + cities);
        }
        return name;
    }

    private @Nullable String nextAfter(String home) {
        return cities.size() == 1 ? null : cities.get((cities.indexOf(home) + 1) % cities.size());
    }
}
