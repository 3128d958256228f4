package dev.twinbook.app.client;

import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.reconcile.source.StatementPayouts;
import dev.twinbook.schemas.json.Json;
import java.util.List;
import java.util.Map;

/** A node's {@link ReconciliationSource}, reached over its admin port. */
public final class RemoteReconciliationSource implements ReconciliationSource {
    private final HttpCalls admin;
    private final String query;

    /** @param query names the subject */
    public RemoteReconciliationSource(HttpCalls admin, String query) {
        this.admin = admin;
        this.query = query;
    }

    @Override
    public Opened open() {
        return call("open", Map.of(), Opened.class);
    }

    @Override
    public List<Head> overlapping() {
        return List.of(call("overlapping", Map.of(), Head[].class));
    }

    @Override
    public List<Span> spans(Between times) {
        return List.of(call("spans", times, Span[].class));
    }

    @Override
    public List<Posted> entries(Range range) {
        return List.of(call("entries", range, Posted[].class));
    }

    @Override
    public boolean paysByFile() {
        return call("pays-by-file", Map.of(), Boolean.class);
    }

    @Override
    public List<StatementPayouts.Found> bookPayouts(StatementPayouts.Request request) {
        return List.of(call("payouts", request, StatementPayouts.Found[].class));
    }

    @Override
    public long store(String part) {
        return call("store", part, Long.class);
    }

    @Override
    public String part(long seq) {
        return call("part", seq, String.class);
    }

    @Override
    public boolean commit(Commit commit) {
        return call("commit", commit, Boolean.class);
    }

    <T> T call(String step, Object request, Class<T> answer) {

        return Json.MAPPER.convertValue(
                admin.postJson("/v1/reconciliations/desk/" + step + query, request)
                        .orFail(),
                answer);
    }
}
