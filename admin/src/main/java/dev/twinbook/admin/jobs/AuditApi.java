package dev.twinbook.admin.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.audit.Audits;
import dev.twinbook.audit.findings.FieldDifference;
import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.rebuild.Rebuild;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The admin port's calls for audits and repairs. */
public final class AuditApi implements Api {
    private static final int DEFAULT_FINDINGS = 100;
    private static final int MAX_FINDINGS = 10_000;

    private final Audits audits;

    public AuditApi(Audits audits) {
        this.audits = audits;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.post("/v1/jobs/audit", Scope.OPERATE, this::audit);
        routes.post("/v1/jobs/rebuild", Scope.OPERATE, this::rebuild);
        routes.post("/v1/jobs/mend-log", Scope.OPERATE, this::repairLog);
        routes.post("/v1/jobs/findings", Scope.OPERATE, this::findings);
    }

    private CompletableFuture<Answer> audit(Call call) {
        call.allowOnly(List.of("repair", "only"));
        boolean repair = Parameters.flag(call, "repair");
        boolean shared = Parameters.word(call, "only", "all", "state").equals("all");
        return JobStream.answer(
                call,
                stream -> audits.audit(
                        repair, shared, stream, finding -> stream.send("finding", shown(finding, finding))));
    }

    private CompletableFuture<Answer> rebuild(Call call) {
        call.allowOnly(List.of("stores"));
        String named = call.query("stores");
        List<Rebuild.Store> stores = named == null ? Rebuild.defaultStores(audits.site()) : storesIn(named);
        return JobStream.answer(
                call,
                stream -> Map.of(
                        "city", audits.site().city(),
                        "node", audits.site().node(),
                        "rebuilt", stores,
                        "sets", audits.rebuild(stores, stream).ofBooks()));
    }

    private List<Rebuild.Store> storesIn(String list) {
        List<String> asked = List.of(list.split(",", -1));
        List<Rebuild.Store> stores = Stream.of(Rebuild.Store.values())
                .filter(store -> asked.contains(EnumNames.of(store)))
                .toList();
        if (stores.size() != Set.copyOf(asked).size()) {
            throw new Problem(400, "stores must list some of state, sql, redis and topic");
        }
        return Parameters.checked(() -> {
            Rebuild.requireServers(audits.site(), stores);
            return stores;
        });
    }

    private CompletableFuture<Answer> repairLog(Call call) {
        call.allowOnly(List.of("set", "from"));
        String set = call.required("set");
        String from = call.required("from");
        return JobStream.answer(call, stream -> Map.of("copied", audits.repairLog(set, from, stream)));
    }

    private CompletableFuture<Answer> findings(Call call) {
        call.allowOnly(List.of("limit"));
        String limit = Objects.requireNonNullElse(call.query("limit"), Integer.toString(DEFAULT_FINDINGS));
        if (!limit.matches("[1-9][0-9]{0,4}") || Integer.parseInt(limit) > MAX_FINDINGS) {
            throw new Problem(400, "limit must be from 1 to " + MAX_FINDINGS);
        }
        return JobStream.answer(
                call,
                stream -> Map.of(
                        "findings",
                        audits.latestFindings(Integer.parseInt(limit)).stream()
                                .map(stored -> shown(stored, stored.finding()))
                                .toList()));
    }

    /** @param whole the finding, or a row that holds it */
    private JsonNode shown(Object whole, Finding finding) {
        return Json.MAPPER
                .<ObjectNode>valueToTree(whole)
                .put("city", audits.site().city())
                .putPOJO("fields", FieldDifference.between(finding.before(), finding.after()));
    }
}
