package dev.twinbook.admin.api;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.replication.election.Placement;
import dev.twinbook.replication.election.ReplicaStatus;
import dev.twinbook.replication.failover.Failover;
import dev.twinbook.runtime.database.Database;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lists where the Sets may be written, and moves one as {@code twinbook failover} does. */
public record FailoverApi(
        SetDirectory sets,
        Map<String, Database> cities,
        @Nullable Database witness) implements Api {
    private record Wanted(@Nullable String to, boolean acceptLoss, boolean noWait) {}

    /**
     * @param arrived false if no node of the city has opened the Set yet; the move stands all the same
     * @param withdrawn whether someone took the move back while this call waited
     */
    private record Moved(String set, String city, boolean arrived, boolean withdrawn, Failover.@Nullable Loss loss) {}

    private static final Logger LOG = LoggerFactory.getLogger(FailoverApi.class);
    private static final Duration TIME_TO_ARRIVE = Duration.ofSeconds(15);

    @Override
    public void addTo(HttpRoutes routes) {
        routes.get(
                "/v1/sets",
                Scope.READ_OR_OPERATE,
                Endpoint.blocking(call -> Answer.json(Map.of(
                        "sets",
                        Stream.concat(sets.all().stream(), sets.find(Names.CONTROL_SET).stream())
                                .toList()))));
        routes.post("/v1/sets/{set}/failover", Scope.OPERATE, Endpoint.blocking(this::move));
        routes.post("/v1/sets/{set}/failover/withdraw", Scope.OPERATE, Endpoint.blocking(this::withdraw));
    }

    private SetSpec setOf(Call call) {
        return sets.find(call.path("set")).orElseThrow(() -> new Problem(404, "there is no such Set"));
    }

    private Answer withdraw(Call call) {
        SetSpec spec = setOf(call);
        String city = Failover.withdraw(spec, cities, witness, call.identity().name())
                .orElseThrow(() -> new Problem(409, "no move of the Set " + spec.name() + " is pending"));
        LOG.warn(
                "{} withdrew the move of the Set {}, which stays in {}",
                call.identity().name(),
                spec.name(),
                city);
        return Answer.json(Map.of("set", spec.name(), "city", city));
    }

    private Answer move(Call call) {
        SetSpec spec = setOf(call);
        Wanted wanted = call.json(Wanted.class, "to, and perhaps accept_loss and no_wait");
        String to = wanted.to();
        if (to == null || !Placement.isMember(spec, to) || !cities.containsKey(to)) {
            throw new Problem(400, Placement.whereWritten(spec));
        }
        Failover failover = new Failover(spec, to, cities, witness);
        Failover.Loss loss = failover.loss().orElse(null);
        if (loss == null) {
            failover.move();
        } else if (wanted.acceptLoss()) {
            loss = failover.acceptLoss();
        } else {
            throw new Problem(409, "nothing was changed. " + loss.describe(spec.name()));
        }
        LOG.warn(
                "{} moved the Set {} to {}{}",
                call.identity().name(),
                spec.name(),
                to,
                loss == null ? "" : ", accepting a loss");
        failover.record(call.identity().name(), loss);
        ReplicaStatus last = failover.awaitArrival(wanted.noWait() ? Duration.ZERO : TIME_TO_ARRIVE);
        boolean arrived = last.isWrittenIn(to);
        Moved moved = new Moved(spec.name(), to, arrived, failover.isWithdrawn(last), loss);
        return Answer.json(arrived ? 200 : 202, Answer.JSON, moved);
    }
}
