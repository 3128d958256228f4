package dev.twinbook.gateway.api;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.control.Act;
import dev.twinbook.projections.query.ActivityQueries;
import dev.twinbook.projections.query.Place;
import dev.twinbook.projections.sql.QueryIndex;
import dev.twinbook.runtime.database.Database;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * {@code GET /v1/activity}: who did what.
 *
 * @param forwardActs returns once the acts that wait in this city are in the control Set
 */
public record ActivityApi(
        LedgerAccess books,
        Database database,
        TableWait tables,
        ZoneId zone,
        QueryIndex controlIndex,
        Runnable forwardActs)
        implements Api {
    @Override
    public void addTo(HttpRoutes routes) {
        routes.get("/v1/activity", Scope.ADMIN, this::list);
    }

    private CompletableFuture<Answer> list(Call call) {
        call.allowOnly(List.of("actor", "kind", "from", "to", "limit", "cursor", "read"));
        ListRequest request = new ListRequest(call, "activity", "actor", "kind", "from", "to");
        ActivityQueries.Wanted wanted = new ActivityQueries.Wanted(
                request.text("actor"),
                request.word("kind", Act.Kind.class),
                request.time("from", zone),
                request.time("to", zone));
        Place before = request.afterPlace();
        IndexWait wait = new IndexWait(books, database, tables);
        return wait.once(call, wait.allSets(), () -> {
            if (!Lookup.wantsCached(call)) {
                forwardActs.run();
            }
            if (!controlIndex.catchUpWithLog(tables.timeout())) {
                throw new Problem(503, "the list of acts is still being filled from the log; try again");
            }
            return request.page(
                    new ActivityQueries(database).list(wanted, before, request.limit + 1),
                    act -> List.of(act.time(), act.set(), act.seq()));
        });
    }
}
