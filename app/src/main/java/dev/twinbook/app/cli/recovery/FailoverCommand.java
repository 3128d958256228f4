package dev.twinbook.app.cli.recovery;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.replication.election.Placement;
import dev.twinbook.replication.election.ReplicaStatus;
import dev.twinbook.replication.failover.Failover;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.json.Json;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "failover",
        description = "Move a Set to its other city, where it then stays.",
        footer = "  twinbook failover --set shanghai --to tianjin")
final class FailoverCommand extends Subcommand {
    record Moved(String set, String city, String mode, long generation, Failover.@Nullable Loss loss) {}

    @Option(names = "--set", required = true, paramLabel = "SET", description = "A Set, or sys for the control Set.")
    private String set = "";

    @Option(names = "--to", required = true, paramLabel = "CITY", description = "The Set's home or its backup.")
    private String to = "";

    @Option(
            names = "--accept-loss",
            description = "If the city cannot get every acknowledged payment, go on from what it has. Without this"
                    + " option the command only says what may be missing.")
    private boolean acceptLoss;

    @Mixin
    private final Target target = new Target();

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            description = "How long to wait for the city to write (default: ${DEFAULT-VALUE}).")
    private Duration timeout = Duration.ofMinutes(1);

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() {
        return target.isUrl() ? throughNode() : throughDatabases();
    }

    private int throughNode() {
        Map<String, Object> wanted = Map.of("to", to, "accept_loss", acceptLoss);
        HttpCalls.Answer answer = target.adminPorts()
                .get(0)
                .get(0)
                .api()
                .postJson("/v1/sets/" + HttpCalls.segment(set) + "/failover", wanted);
        if (answer.status() == 409) {
            throw Failure.found(answer.body().path("detail").asText()
                    + " To go on all the same, run this again with --accept-loss.");
        }
        JsonNode moved = answer.orFail();
        if (!json && moved.has("loss")) {
            out().println(Json.MAPPER
                    .convertValue(moved.get("loss"), Failover.Loss.class)
                    .describe(set));
        }
        if (!moved.path("arrived").asBoolean()) {
            throw notYetWritten();
        }
        out().println(json ? moved.toString() : "The Set %s is written in %s.".formatted(set, to));
        return 0;
    }

    private int throughDatabases() {
        try (AllCities cities = new AllCities(target.deployment())) {
            SetSpec spec = AllCities.find(cities.sets(), set);
            if (!Placement.isMember(spec, to) || !cities.databases.containsKey(to)) {
                throw Failure.usage(Placement.whereWritten(spec));
            }
            Failover failover = new Failover(spec, to, cities.databases, cities.witness);
            Failover.Loss loss = order(failover);
            if (loss != null && !json) {
                out().println(loss.describe(set));
                out().println(
                                "Whatever a city still has of them is set aside when it returns: twinbook set-aside --set "
                                        + set);
            }
            ReplicaStatus replicaStatus = awaitArrival(failover);
            Moved moved = new Moved(
                    set,
                    to,
                    EnumNames.of(requireNonNull(replicaStatus.mode())),
                    replicaStatus.copy().generation(),
                    loss);
            out().println(
                            json
                                    ? Json.write(moved)
                                    : "The Set %s is written in %s (%s).".formatted(set, to, moved.mode()));
            if (loss != null) {
                err().println(
                                "Other Sets of that city, and the control Set sys, may be waiting too: see twinbook status.");
            }
            return 0;
        }
    }

    private Failover.@Nullable Loss order(Failover failover) {
        Optional<Failover.Loss> loss = failover.loss();
        if (loss.isEmpty()) {
            failover.move();
            return null;
        }
        if (!acceptLoss) {
            throw Failure.found(
                    "nothing was changed. " + loss.get().describe(set) + " Bring back the newest database of "
                            + loss.get().city() + ", or run this again with --accept-loss.");
        }
        return failover.acceptLoss();
    }

    private ReplicaStatus awaitArrival(Failover failover) {
        AtomicReference<ReplicaStatus> seen = new AtomicReference<>();
        if (!Waiting.until(
                timeout,
                () -> seen.updateAndGet(before -> failover.replicaStatus()).isWrittenIn(to))) {
            throw notYetWritten();
        }
        return requireNonNull(seen.get());
    }

    private Failure notYetWritten() {
        return Failure.unreachable(
                "no node of " + to + " writes the Set yet. The move stands, and happens once one can;"
                        + " twinbook status says what it waits for");
    }
}
