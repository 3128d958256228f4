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
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.json.Json;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "failover",
        description = "Move a Set to its other city, where it then stays.",
        footer = {"  twinbook failover --set shanghai --to tianjin", "  twinbook failover --set shanghai --withdraw"})
final class FailoverCommand extends Subcommand {
    record Moved(String set, String city, String mode, long generation, Failover.@Nullable Loss loss) {}

    @Option(names = "--set", required = true, paramLabel = "SET", description = "A Set, or sys for the control Set.")
    private String set = "";

    @Option(names = "--to", paramLabel = "CITY", description = "The Set's home or its backup.")
    private String to = "";

    @Option(names = "--withdraw", description = "Take back a move that is pending. The Set stays where it is.")
    private boolean withdraw;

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
        if (withdraw ? !to.isEmpty() || acceptLoss : to.isEmpty()) {
            throw Failure.usage("give either --to, or --withdraw alone");
        }
        if (withdraw) {
            String city = target.isUrl() ? withdrawThroughNode() : withdrawThroughDatabases();
            out().println(
                            json
                                    ? Json.write(Map.of("set", set, "city", city))
                                    : "The Set %s stays in %s.".formatted(set, city));
            return 0;
        }
        return target.isUrl() ? throughNode() : throughDatabases();
    }

    private String withdrawThroughNode() {
        HttpCalls.Answer answer = post("/failover/withdraw", Map.of());
        if (answer.status() == 409) {
            throw nothingPending();
        }
        return answer.orFail().path("city").asText();
    }

    private String withdrawThroughDatabases() {
        try (AllCities cities = new AllCities(target.deployment())) {
            return Failover.withdraw(AllCities.find(cities.sets(), set), cities.databases, cities.witness, localActor())
                    .orElseThrow(this::nothingPending);
        }
    }

    /** No token is shown to a database. The spaces keep this from being a person's name. */
    private static String localActor() {
        return "local user " + System.getProperty("user.name");
    }

    private Failure nothingPending() {
        return Failure.found("no move of the Set " + set + " is pending");
    }

    private HttpCalls.Answer post(String path, Map<String, Object> body) {
        return target.adminPorts().get(0).get(0).api().postJson("/v1/sets/" + HttpCalls.segment(set) + path, body);
    }

    private int throughNode() {
        HttpCalls.Answer answer = post("/failover", Map.of("to", to, "accept_loss", acceptLoss));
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
            throw notWritten(moved.path("withdrawn").asBoolean());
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
            failover.record(localActor(), loss);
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
        ReplicaStatus last = failover.awaitArrival(timeout);
        if (!last.isWrittenIn(to)) {
            throw notWritten(failover.isWithdrawn(last));
        }
        return last;
    }

    private Failure notWritten(boolean withdrawn) {
        return withdrawn
                ? Failure.found("someone has withdrawn the move, or moved the Set elsewhere")
                : Failure.unreachable("no node of " + to + " writes the Set yet. The move is pending, and happens once"
                        + " one can; twinbook status says what it waits for, and --withdraw takes it back");
    }
}
