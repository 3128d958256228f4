package dev.twinbook.saga;

import static dev.twinbook.saga.TwoSets.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.runtime.watchdog.Watchdog;
import dev.twinbook.runtime.watchdog.Worker;
import dev.twinbook.saga.bank.BankCallbacks;
import dev.twinbook.saga.bank.ChannelSpec;
import dev.twinbook.saga.bank.Channels;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.ServerFolder;
import dev.twinbook.sandbox.bank.BankBooks;
import dev.twinbook.sandbox.bank.BankProtocol;
import dev.twinbook.sandbox.bank.BankScript;
import dev.twinbook.sandbox.bank.Behaviour;
import dev.twinbook.sandbox.bank.SimulatedBank;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Status;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SagasTest {
    private static final String TRANSFER = "'type':'transfer','from':'a','to':'a@far','amount':3,'currency':'USD'";

    @TempDir
    Path folder;

    private SimulatedBank bank;
    private ChannelSpec channel;
    private TwoSets node;

    @BeforeEach
    void start() {
        bank = new SimulatedBank(new ServerFolder(folder.resolve("bank")), "token", List.of());
        channel = new ChannelSpec("card", bank.lines(), bank.secret(), Duration.ofSeconds(1), 64);
        node = new TwoSets(folder, channel);
    }

    @AfterEach
    void stop() {
        node.close();
        bank.close();
    }

    private void assertBooksAgree() {
        node.assertNothingInFlight();
        assertThat(-node.sum("sys.channel."))
                .isEqualTo(bank.books().done().stream()
                        .mapToLong(BankBooks.Payment::moneyIn)
                        .sum());
    }

    private long calls(String operation) {
        return bank.calls().getOrDefault("a/" + operation, 0L) + bank.calls().getOrDefault("b/" + operation, 0L);
    }

    @Test
    void callsAtOnceGrowToTheChannelsCapAndNoFurther() {
        bank.setLatency(Duration.ofMillis(300));
        ChannelSpec capped = new ChannelSpec("card", bank.lines(), bank.secret(), Duration.ofMinutes(1), 150);
        try (TwoSets other = new TwoSets(folder.resolve("other"), capped)) {
            List<Command> payouts =
                    Stream.generate(() -> other.payout(1)).limit(900).toList();
            other.send(Caller.system("city"), payouts).join();
            TwoSets.eventually(() -> other.sum("sys.channel.") == 900);
        }
        assertThat(bank.mostPaymentsAtOnce()).isBetween(100, 150);
    }

    @Test
    void theNodeDiesBeforeAndAfterEachCommitOfEachSaga() {
        for (int moment = 1; moment <= 6; moment++) {
            // A saga with a Set has three commits, and one with a bank has two.
            for (String source :
                    moment <= 4 ? List.of("'payer':'a@far'", "'channel':'card'") : List.of("'payer':'a@far'")) {
                String order = "'order':'o" + moment + source.charAt(1) + "'";
                node.finish(node.command("'type':'create_order','payee':'a','amount':50,'currency':'USD'," + order));
                dieDuring(moment, node.command("'type':'pay_order'," + order + "," + source));
                dieDuring(moment, node.command("'type':'refund_order','amount':20," + order));
                dieDuring(moment, source.contains("card") ? node.payout(7) : node.command(TRANSFER));
            }
        }
        assertThat(node.sum("a@far")).isEqualTo(6 * (-50 + 20 + 3));
        assertThat(node.sum("sys.channel.")).isEqualTo(4 * (-50 + 20 + 7));

        long asked = calls("charge") + calls("refund") + calls("payout") + calls("query");
        node.restart();
        node.finish(node.command(TRANSFER));
        assertThat(calls("charge") + calls("refund") + calls("payout") + calls("query"))
                .as("after a replay")
                .isEqualTo(asked);
    }

    @Test
    void refusedMoneyComesBackOnceWheneverTheNodeDies() {
        bank.tell(BankScript.always(Behaviour.DECLINE));
        for (int moment = 1; moment <= 6; moment++) {
            dieDuring(moment, node.command(TRANSFER.replace("a@far", "nobody@far")), Status.REJECTED);
            if (moment <= 4) {
                dieDuring(moment, node.payout(7), Status.REJECTED);
            }
            assertThat(node.sum("a@near")).isZero();
        }
    }

    @Test
    void theStepOfAStuckSagaThreadIsFinishedOnceByTheNextEpoch() {
        AtomicReference<Worker> stuck = new AtomicReference<>();
        Semaphore testOver = new Semaphore(0);
        node.atTheGate = () -> {
            if (Thread.currentThread() instanceof Worker worker && stuck.compareAndSet(null, worker)) {
                testOver.acquireUninterruptibly();
            }
        };
        Command payout = node.payout(7);
        assertThat(node.begin(payout).status()).isEqualTo(Status.PENDING);
        TwoSets.eventually(() -> stuck.get() != null);

        try (Watchdog watchdog =
                new Watchdog(Duration.ofMillis(100), () -> List.of(stuck.get()), new SimpleMeterRegistry())) {
            TwoSets.eventually(() -> !watchdog.stalls().isEmpty());
            assertThat(watchdog.stalls()).extracting(Watchdog.Stall::worker).containsExactly("sagas-near");
            assertThat(node.finish(payout).status()).isEqualTo(Status.ACCEPTED);
        } finally {
            testOver.release();
        }
        TwoSets.eventually(() -> !Worker.RUNNING.contains(stuck.get()));
        assertBooksAgree();
        assertThat(node.sum("a@near")).isEqualTo(-7);
    }

    private void dieDuring(int moment, Command command) {
        dieDuring(moment, command, Status.ACCEPTED);
    }

    private void dieDuring(int moment, Command command, Status end) {
        node.fuse.set(moment);
        assertThat(node.finish(command).status()).isEqualTo(end);
        assertThat(node.fuse.get()).as("the node died").isNotPositive();
        assertBooksAgree();
    }

    @Test
    void everyMisbehaviourEndsWithEqualBooks() {
        for (Behaviour behave : Behaviour.values()) {
            bank.tell(new BankScript(behave, null, 1, Duration.ofMillis(100)));
            assertThat(node.finish(node.payout(10)).reason())
                    .as(behave.name())
                    .isEqualTo(behave == Behaviour.DECLINE ? Reason.DECLINED : null);
            assertBooksAgree();
        }
        String statement = bank.books().statement(null);
        assertThat(statement.lines().skip(1))
                .hasSize(Behaviour.values().length - 1)
                .allMatch(line -> line.matches("[-0-9]{10},[0-9a-f]{32},-0\\.10,USD"));
        bank.close();
        bank = new SimulatedBank(new ServerFolder(folder.resolve("bank")), "token", List.of());
        assertThat(bank.books().statement(null)).isEqualTo(statement);
    }

    @Test
    void trafficLeavesASickLineAndReturns() {
        bank.tell(new BankScript(Behaviour.DOWN, "a", null, Duration.ZERO));
        node.finish(node.payout(1));
        eventually(() -> node.channels.statuses().stream()
                .map(Channels.LineStatus::healthy)
                .toList()
                .equals(List.of(false, true)));
        long triedOnA = bank.calls().getOrDefault("a/payout", 0L);
        node.finish(node.payout(1));
        assertThat(bank.calls().getOrDefault("a/payout", 0L)).isEqualTo(triedOnA);

        bank.tell(BankScript.always(Behaviour.NORMAL));
        eventually(() -> node.channels.statuses().get(0).healthy());
        node.finish(node.payout(1));
        assertThat(bank.calls()).containsEntry("a/payout", triedOnA + 1);
    }

    @Test
    void theSimulatedBankSendsAPayoutBackOnce() throws Exception {
        node.finish(node.payout(500));
        String step = bank.books().done().get(0).id();
        HttpRequest sendBack = HttpRequest.newBuilder(bank.url().resolve("/return"))
                .header("Authorization", "Bearer token")
                .POST(HttpRequest.BodyPublishers.ofString("{\"payment\":\"" + step + "\"}"))
                .build();
        HttpClient http = HttpClient.newHttpClient();
        for (int i = 0; i < 2; i++) {
            assertThat(http.send(sendBack, HttpResponse.BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(200);
        }
        assertThat(bank.books().statement(null).lines().skip(1).map(line -> line.substring(line.indexOf(',') + 1)))
                .containsExactly(step + ",-5.00,USD", step + ",5.00,USD");
    }

    @Test
    void aSettledStepIsAskedAboutButNeverSent() {
        node.paused = true;
        Command payout = node.payout(5);
        node.begin(payout);
        node.finish(node.command(TRANSFER));
        node.finish(node.command("'type':'settle_step','outcome':'failed','reason':'stuck','step':'"
                + node.steps().get(0).id() + "'"));
        assertThat(node.finish(payout).reason()).isEqualTo(Reason.DECLINED);
        assertThat(calls("query")).isZero();
        node.paused = false;
        eventually(() -> calls("query") >= 2);
        assertThat(calls("payout")).isZero();
    }

    @Test
    void nothingIsSentOrBelievedBeyondTheSafeSeq() {
        node.safeSeqs.putAll(Map.of("near", 2L, "far", 0L));
        node.begin(node.payout(1));
        Command transfer = node.command(TRANSFER);
        node.begin(transfer);
        eventually(() -> node.steps().size() == 1);
        assertThat(node.sum("a@far")).isZero();
        node.safeSeqs.remove("near");
        eventually(() -> node.sum("a@far") == 3);
        node.finish(node.payout(1));
        assertThat(node.begin(transfer).status()).isEqualTo(Status.PENDING);
        node.safeSeqs.clear();
        assertBooksAgree();
    }

    @Test
    void moreStepsThanMemoryHoldsAllFinish() {
        node.safeSeqs.put("near", 0L);
        node.send(
                        Caller.system("city"),
                        Stream.generate(() -> node.command(TRANSFER))
                                .limit(53_000)
                                .toList())
                .join();
        node.safeSeqs.clear();
        eventually(() -> node.sum("sys.in-flight.") == 0);
        assertThat(node.sum("a@far")).isEqualTo(3 * 53_000);
    }

    @Test
    void onlyASignedFreshCallbackAboutTheRightMoneyIsBooked() {
        node.paused = true;
        node.begin(node.payout(5));
        String good = "{\"id\":\"" + node.steps().get(0).id()
                + "\",\"set\":\"near\",\"status\":\"failed\",\"amount\":5,\"currency\":\"USD\",\"message\":\"a\\u0000b\"}";
        BankProtocol wire = new BankProtocol(bank.secret());
        byte[] body = good.getBytes(UTF_8);
        for (String signature : List.of(
                "",
                wire.sign("answer", body),
                new BankProtocol("other").sign("callback", body),
                wire.sign("callback", body, Instant.now().getEpochSecond() - 600))) {
            assertThat(callBack(good, signature)).isEqualTo(401);
        }
        for (String bad : List.of(
                "",
                "null",
                "[",
                good + "x",
                good.replace(":5,", ":6,"),
                good.replace(":5,", ":5.0,"),
                good.replace("near", "sys"))) {
            assertThat(callBack(bad, wire.sign("callback", bad.getBytes(UTF_8))))
                    .as(bad)
                    .isEqualTo(400);
        }
        assertThat(node.sum("sys.in-flight.")).isEqualTo(5);
        for (int i = 0; i < 2; i++) {
            assertThat(callBack(good, wire.sign("callback", body))).isEqualTo(200);
            assertBooksAgree();
        }
    }

    private int callBack(String body, String signature) {
        return new BankCallbacks(List.of(channel), node, node, "city")
                .take("card", signature, body.getBytes(UTF_8))
                .join()
                .status();
    }

    @Test
    void theExampleAdapterPaysAndDeclines() throws IOException {
        int port = Ports.free();
        ProcessBuilder adapter = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "../examples/bank-adapter/Adapter.java",
                        Integer.toString(port),
                        folder.resolve("adapter").toString())
                .redirectErrorStream(true);
        adapter.environment().put("CHANNEL_SECRET", bank.secret());
        Process running = adapter.start();
        try (TwoSets other = new TwoSets(
                folder.resolve("other"),
                new ChannelSpec(
                        "card",
                        List.of(URI.create("http://127.0.0.1:" + port)),
                        bank.secret(),
                        Duration.ofSeconds(10),
                        64))) {
            assertThat(running.inputReader(UTF_8)
                            .lines()
                            .filter("ready"::equals)
                            .findFirst())
                    .isPresent();
            assertThat(other.finish(other.payout(100_000)).status()).isEqualTo(Status.ACCEPTED);
            assertThat(other.finish(other.payout(100_001)).reason()).isEqualTo(Reason.DECLINED);
        } finally {
            running.destroyForcibly();
        }
    }
}
