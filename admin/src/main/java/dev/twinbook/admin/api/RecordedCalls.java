package dev.twinbook.admin.api;

import static java.util.Map.entry;

import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.ledger.control.Act;
import dev.twinbook.ledger.control.Act.Kind;
import dev.twinbook.ledger.control.ActRecorder;
import dev.twinbook.runtime.time.LedgerClock;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Records the calls that are administrative acts, but leave no event that says so. To be added after those calls.
 *
 * @param node as {@code city/node}
 */
public record RecordedCalls(ActRecorder recorder, String node) implements Api {
    private record Label(Kind kind, String action) {}

    /** Their parameters are recorded too, so none may take a secret as one. A job begins only once it is recorded. */
    private static final Map<String, Label> LABELS = Map.ofEntries(
            entry("POST /v1/jobs/audit", new Label(Kind.AUDIT, "started an audit")),
            entry("POST /v1/jobs/rebuild", new Label(Kind.REPAIR, "started a rebuild")),
            entry("POST /v1/jobs/mend-log", new Label(Kind.REPAIR, "started to repair a log")),
            entry("POST /v1/cache/key/refresh", new Label(Kind.REPAIR, "refreshed a Redis key")),
            entry("POST /v1/jobs/backup/snapshot", new Label(Kind.BACKUP, "started a backup")),
            entry("POST /v1/jobs/settle", new Label(Kind.SETTLEMENT, "started a settlement")),
            entry("POST /v1/jobs/resubmit", new Label(Kind.FAILOVER, "started to resubmit set-aside payments")),
            entry("POST /v1/jobs/replay", new Label(Kind.REPAIR, "started a replay of events")),
            entry("POST /v1/jobs/months/drop", new Label(Kind.OTHER, "started to drop months of the SQL tables")),
            entry(
                    "POST /v1/jobs/months/rebuild",
                    new Label(Kind.REPAIR, "started to rebuild months of the SQL tables")),
            entry("POST /v1/steps/restore", new Label(Kind.STEP, "restored lost steps")),
            entry("GET /v1/imports/settings", new Label(Kind.IMPORT, "started an import, or its dry run")));

    private static final Label AUDIT_WITH_REPAIR = new Label(Kind.REPAIR, "started an audit with repair");

    public static Set<String> calls() {
        return LABELS.keySet();
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.wrap((name, endpoint) -> {
            Label label = LABELS.get(name);
            return label == null ? endpoint : recording(label, endpoint);
        });
    }

    private Endpoint recording(Label label, Endpoint endpoint) {
        return call -> endpoint.answer(call)
                .thenCompose(answer -> answer.status() >= 300 || isTrue(call, "dry_run")
                        ? CompletableFuture.completedFuture(answer)
                        : call.offLoop(() -> {
                            recorder.record(act(isTrue(call, "repair") ? AUDIT_WITH_REPAIR : label, call));
                            return answer;
                        }));
    }

    private Act act(Label label, Call call) {
        return new Act(
                LedgerClock.nowInMillis(),
                call.identity().name(),
                label.kind(),
                label.action(),
                node,
                Map.of(),
                call.parametersAsSent(),
                null);
    }

    private static boolean isTrue(Call call, String parameter) {
        return "true".equals(call.query(parameter));
    }
}
