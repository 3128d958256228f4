package dev.twinbook.admin.jobs;

import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.projections.relay.TopicReplay;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The admin port's call that sends a range of the log to a Kafka topic. */
public final class ReplayApi implements Api {
    private final AuditSite site;

    public ReplayApi(AuditSite site) {
        this.site = site;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.post("/v1/jobs/replay", Scope.ADMIN, this::replay);
    }

    private CompletableFuture<Answer> replay(Call call) throws InvalidException {
        call.allowOnly(List.of("topic", "set", "after", "until", "from", "to"));
        String topic = Parameters.checked(() -> TopicReplay.checkedTopic(call.required("topic")));
        TopicReplay.Range range = range(call);
        TopicReplay replay = new TopicReplay(
                site.database(), site.sets(), Parameters.checked(site::requireKafka), site.eventSchemaId());
        return JobStream.answer(
                call, stream -> Map.of("city", site.city(), "topic", topic, "sets", replay.run(topic, range, stream)));
    }

    private TopicReplay.Range range(Call call) throws InvalidException {
        String set = call.query("set");
        TopicReplay.Range range = new TopicReplay.Range(
                set == null ? site.books().bookSets() : List.of(TextChecks.set("set", set, site.sets())),
                call.number("after", 0),
                call.number("until", Long.MAX_VALUE),
                Parameters.time(call, "from"),
                Parameters.time(call, "to"));
        if (range.sets().size() > 1 && (call.query("after") != null || call.query("until") != null)) {
            throw new Problem(400, "each Set has its own seqs, so after and until need a set");
        }
        if (range.untilSeq() < range.afterSeq()
                || (range.from() != null && range.to() != null && range.to().isBefore(range.from()))) {
            throw new Problem(400, "the range ends before it starts");
        }
        return range;
    }
}
