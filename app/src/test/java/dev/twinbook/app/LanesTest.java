package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.open;
import static dev.twinbook.app.Twinbook.transfer;
import static dev.twinbook.app.TwoCities.SHANGHAI;
import static dev.twinbook.app.TwoCities.TIANJIN;
import static dev.twinbook.app.TwoCities.api;
import static dev.twinbook.app.TwoCities.balance;
import static dev.twinbook.app.TwoCities.eventually;
import static dev.twinbook.app.TwoCities.sandbox;
import static dev.twinbook.app.TwoCities.status;
import static dev.twinbook.app.TwoCities.submit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import java.io.IOException;
import java.net.URI;
import java.net.URLConnection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LanesTest {
    @BeforeEach
    void repair() {
        TwoCities.whole();
    }

    @AfterAll
    static void stop() {
        TwoCities.discard();
    }

    @Test
    void eitherCityTakesCommandsAndFreshReadsOfTheOthersSet() throws IOException {
        double farBefore = farCommandsOfShanghai();

        submit(SHANGHAI, open("any-from@tianjin", true), open("any-to@tianjin", false));
        for (int i = 1; i <= 10; i++) {
            submit(i % 2 == 0 ? SHANGHAI : TIANJIN, transfer("any-" + i, "any-from@tianjin", "any-to@tianjin", 1));
            assertThat(balance(i % 2 == 0 ? TIANJIN : SHANGHAI, "any-to@tianjin"))
                    .isEqualTo(i);
        }

        assertThat(farCommandsOfShanghai() - farBefore).isGreaterThanOrEqualTo(7);
    }

    @Test
    void aReportInTheOtherCityHasThePaymentThatWasJustAcknowledged() {
        submit(SHANGHAI, open("seen-from@shanghai", true), open("seen-to@shanghai", false));
        for (int i = 1; i <= 5; i++) {
            submit(SHANGHAI, transfer("seen-" + i, "seen-from@shanghai", "seen-to@shanghai", 1));
            assertThat(api(TIANJIN)
                            .get("/v1/reports/statement?format=json&account=seen-to@shanghai")
                            .orFail()
                            .path("entries"))
                    .hasSize(i);
        }
    }

    @Test
    void localPaymentsGoOnWithoutTheLinkOrTheWitness() {
        submit(SHANGHAI, open("cut-from@shanghai", true), open("cut-to@shanghai", false));
        submit(TIANJIN, open("cut-to@tianjin", false));

        cutTheLinkWithEachSetAtHome();
        String across = transfer("cut-across", "cut-from@shanghai", "cut-to@tianjin", 10);
        submit(SHANGHAI, transfer("cut-1", "cut-from@shanghai", "cut-to@shanghai", 1));
        assertThat(statuses(api(SHANGHAI), List.of(across))).containsOnly("pending");
        // Only the city that writes the control Set can be sure that no Set of this name has been added.
        List<String> inUnknownSet = List.of(open("cut-to@unknown", false));
        eventually(() -> statuses(api(TIANJIN), inUnknownSet).contains("retry"));
        eventually(() -> statuses(api(SHANGHAI), inUnknownSet).contains("rejected"));
        assertThatThrownBy(() -> balance(TIANJIN, "cut-to@unknown")).hasMessageContaining("may be behind");

        TwoCities.whole();
        eventually(() -> statuses(api(TIANJIN), inUnknownSet).contains("rejected"));
        sandbox("kill", "witness");
        submit(TIANJIN, across, transfer("cut-2", "cut-from@shanghai", "cut-to@shanghai", 1));

        assertThat(balance(SHANGHAI, "cut-to@tianjin")).isEqualTo(10);
        assertThat(balance(TIANJIN, "cut-from@shanghai")).isEqualTo(-12);
    }

    @Test
    void openStepsMoveWithTheirSet() {
        HttpCalls bank = new HttpCalls(
                List.of(TwoCities.addresses().bank()), TwoCities.addresses().token());
        submit(SHANGHAI, open("saga-from@shanghai", true), open("saga-to@tianjin", false));
        bank.post("/control", "{\"behave\":\"down\"}".getBytes(UTF_8)).orFail();
        List<String> commands = IntStream.rangeClosed(0, 200)
                .mapToObj(i -> i > 0 ? transfer("saga-" + i, "saga-from@shanghai", "saga-to@tianjin", 1) : """
                        {"id":"saga-0","type":"payout","account":"saga-from@shanghai","channel":"sandbox","amount":7,"currency":"USD","destination":"home"}""")
                .toList();
        try {
            assertThat(statuses(api(SHANGHAI), commands)).containsOnly("pending");
            sandbox("kill", SHANGHAI, "nodes");
        } finally {
            bank.post("/control", "{\"behave\":\"normal\"}".getBytes(UTF_8)).orFail();
        }

        eventually(() -> balance(TIANJIN, "sys.in-flight.USD@shanghai") == 0);
        assertThat(statuses(api(TIANJIN), commands)).containsOnly("accepted");
        assertThat(balance(TIANJIN, "saga-to@tianjin")).isEqualTo(200);
        assertThat(balance(TIANJIN, "saga-from@shanghai")).isEqualTo(-207);
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void anAddedNodeSharesTheWorkAndNodesRestartInTurn() {
        sandbox("add", TIANJIN);
        TwoCities.run("add-set", "added", "--city=" + TIANJIN).succeeded();
        assertThat(TwoCities.run("add-set", "added", "--home=" + SHANGHAI).err())
                .contains("placed otherwise");
        submit(SHANGHAI, open("turn-from@added", true), open("turn-to@added", false));
        eventually(LanesTest::tianjinSharesItsWork);

        AtomicBoolean enough = new AtomicBoolean();
        CompletableFuture<Long> paid = CompletableFuture.supplyAsync(() -> {
            long count = 0;
            while (!enough.get()) {
                submit(TIANJIN, transfer("turn-" + count++, "turn-from@added", "turn-to@added", 1));
            }
            return count;
        });
        try {
            for (String node : List.of("node-1", "node-2")) {
                sandbox(node.equals("node-1") ? "stop" : "kill", TIANJIN, node);
                sandbox("start", TIANJIN, node);
            }
        } finally {
            enough.set(true);
        }

        long cents = paid.join();
        assertThat(balance(SHANGHAI, "turn-to@added")).isEqualTo(cents);
        eventually(() -> cents
                == api(TIANJIN)
                        .get("/v1/accounts/turn-to@added/entries?sort=newest&limit=1")
                        .orFail()
                        .at("/entries/0/balance")
                        .asLong());
    }

    /** It comes last, since it kills most of the servers. */
    @Test
    @Order(Order.DEFAULT + 2)
    void theConsoleFailsOverAndShowsWhatIsDown() throws Exception {
        assertThat(ConsoleTest.admin(TwoCities.addresses())
                        .post("/v1/sets/" + TIANJIN + "/failover", "{\"to\":\"witness\"}".getBytes(UTF_8))
                        .status())
                .isEqualTo(400);
        Twinbook.Result stays = Twinbook.spawn(
                Map.of("TWINBOOK_TOKEN", TwoCities.addresses().token()),
                "failover",
                "--set=" + SHANGHAI,
                "--to=" + SHANGHAI,
                "--url=" + TwoCities.addresses().http(TIANJIN).get(0));
        assertThat(stays.succeeded().out()).isEqualTo("The Set shanghai is written in shanghai.\n");

        ConsoleTest.run(TwoCities.DIR, "node", "two-cities.js");
    }

    /** The home city gets a head start at the witness, but on a busy machine the other one may still come first. */
    private static void cutTheLinkWithEachSetAtHome() {
        for (int attempt = 0; attempt < 5; attempt++) {
            sandbox("cut", SHANGHAI, TIANJIN);
            eventually(() -> setsWrittenSolo().stream()
                    .map(set -> set.path("set").asText())
                    .toList()
                    .containsAll(List.of("sys", SHANGHAI, TIANJIN)));
            if (setsWrittenSolo().stream()
                    .allMatch(set -> set.at("/writer/city").equals(set.path("home")))) {
                return;
            }
            TwoCities.whole();
        }
        throw new AssertionError("each cut moved a Set away from its home city");
    }

    /** Each by the status of the city that writes it. */
    private static List<JsonNode> setsWrittenSolo() {
        return Stream.of(SHANGHAI, TIANJIN)
                .flatMap(city -> status(api(city))
                        .path("sets")
                        .valueStream()
                        .filter(set -> set.at("/writer/city").asText().equals(city)
                                && set.path("mode").asText().equals("solo")))
                .toList();
    }

    /** Each node writes a Set and projects a Set, and just one relays. */
    private static boolean tianjinSharesItsWork() {
        List<JsonNode> nodes = TwoCities.addresses().http(TIANJIN).stream()
                .map(url ->
                        status(new HttpCalls(List.of(url), TwoCities.addresses().token())))
                .toList();
        Set<String> writers = nodes.get(0).path("sets").findValues("writer").stream()
                .filter(writer -> writer.path("city").asText().equals(TIANJIN))
                .map(writer -> writer.path("node").asText())
                .collect(Collectors.toSet());
        return writers.size() == 2
                && nodes.stream()
                        .noneMatch(node -> node.at("/projections/stores").isEmpty())
                && nodes.stream()
                                .filter(node -> node.at("/relay/active").asBoolean())
                                .count()
                        == 1;
    }

    private static List<String> statuses(HttpCalls node, List<String> commands) {
        return node.post("/v1/commands", commands.toString().getBytes(UTF_8))
                .orFail()
                .findValuesAsText("status");
    }

    private static double farCommandsOfShanghai() throws IOException {
        String admin = TwoCities.addresses().city(SHANGHAI).at("/admin/0").asText();
        URLConnection metrics = URI.create(admin + "/metrics").toURL().openConnection();
        metrics.setRequestProperty(
                "Authorization", "Bearer " + TwoCities.addresses().token());
        return new String(metrics.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .filter(line -> line.startsWith("twinbook_lane_commands_total{lane=\"far\"}"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.indexOf(' '))))
                .sum();
    }
}
