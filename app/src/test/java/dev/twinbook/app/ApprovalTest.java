package dev.twinbook.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.local.LocalNode;
import dev.twinbook.app.local.SandboxFile;
import dev.twinbook.client.Command;
import dev.twinbook.client.Reply;
import dev.twinbook.client.TwinbookClient;
import dev.twinbook.gateway.api.LostStepApi;
import dev.twinbook.ledger.rules.BankSteps;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.ServerFolder;
import dev.twinbook.schemas.avro.Schemas;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Rules hold for a whole deployment, so this has a light sandbox of its own. The command line is the token sandbox. */
@Tag("slow")
class ApprovalTest {
    private static final String ANN = "the-secret-of-the-token-ann";
    private static final ServerFolder FOLDER = ServerFolder.temporary("twinbook-approvals-");
    private static final ChildProcess UP = new ChildProcess(FOLDER, "up");
    private static SandboxFile sandbox;
    private static HttpCalls ann;

    @BeforeAll
    static void start() {
        new ServerFolder(FOLDER.resolve("box")).write("settings.yaml", """
                tokens: [{name: ann, secret: %s, scopes: [admin]}]
                approvals:
                  - {types: [transfer, payout], above: {USD: 1000}}
                  - {types: [payout_to, token]}
                """.formatted(ANN));
        UP.start(LocalNode.twinbook(
                "up", "--light", "--dir", FOLDER.resolve("box").toString()));
        UP.awaitReady(() -> UP.hasPrinted("ready"));
        sandbox = SandboxFile.read(FOLDER.resolve("box"));
        ann = new HttpCalls(sandbox.http(null), ANN);
        Stream.of("bank", "shop", "till")
                .forEach(name -> send(Twinbook.open(name, true)).orFail());
    }

    @AfterAll
    static void stop() {
        UP.kill();
        FOLDER.deleteAll();
    }

    private static Twinbook.Result run(String... arguments) {
        return Twinbook.run(Stream.concat(Stream.of(arguments), Stream.of("--dir=" + FOLDER.resolve("box")))
                .toArray(String[]::new));
    }

    private static HttpCalls.Answer send(String json) {
        return ann.post("/v1/commands", json.getBytes(UTF_8));
    }

    private static JsonNode waiting() {
        return ann.get("/v1/approvals").orFail().path("approvals");
    }

    private static void approveTheOneAsAnn() {
        assertThat(waiting()).hasSize(1);
        JsonNode approval = waiting().get(0);
        String command = approval.path("command").asText();
        try (TwinbookClient client = new TwinbookClient(sandbox.http(null), ANN)) {
            assertThat(client.send(Command.approve(
                                    "ok-" + command,
                                    command,
                                    approval.path("set").asText()))
                            .status())
                    .isEqualTo(Reply.Status.ACCEPTED);
        }
    }

    private static long balance(String account) {
        return ann.get("/v1/accounts/" + account).orFail().path("balance").asLong();
    }

    @Test
    void transfersAreListedByPageAndThenApprovedDeclinedOrExpired() {
        for (String id : List.of("yes", "no", "late")) {
            assertThat(send(Twinbook.transfer(id, "bank", "shop", 1001)).status())
                    .isEqualTo(202);
        }
        JsonNode first = ann.get("/v1/approvals?limit=2").orFail();
        JsonNode second = ann.get(
                        "/v1/approvals?limit=2&cursor=" + first.path("next").asText())
                .orFail();
        assertThat(first.findValuesAsText("command")).containsExactly("yes", "no");
        assertThat(second.findValuesAsText("command")).containsExactly("late");
        assertThat(second.path("next").isNull()).isTrue();
        assertThat(run("approvals").succeeded().out()).containsPattern("bank@local +-10.01 +USD");

        assertThat(run("approve", "yes").succeeded().out()).contains("approved, and now accepted");
        run("decline", "no", "--reason=wrong").succeeded();
        assertThat(run("approve", "no").exitCode()).isEqualTo(1);
        run("sandbox", "advance", "P7D").succeeded();

        assertThat(Stream.of("no", "late")
                        .map(id -> ann.get("/v1/commands/" + id)
                                .body()
                                .path("reason")
                                .asText()))
                .containsExactly("declined", "expired");
        assertThat(balance("shop")).isEqualTo(1001);
    }

    @Test
    void submitSaysOnceWhichLineWaits() {
        Twinbook.Result result = run(
                "submit",
                "--timeout=PT1S",
                Twinbook.scratchFile(Twinbook.transfer("told", "bank", "till", 1001))
                        .toString());
        run("decline", "told", "--reason=wrong").succeeded();

        assertThat(result.exitCode()).isEqualTo(3);
        assertThat(result.err()).containsOnlyOnce("Line 1 waits for a second person");
    }

    @Test
    void aNewTokenWorksOnceApprovedAndCannotApproveForItsMaker() {
        JsonNode made = run("tokens", "create", "bot", "--scopes=admin", "--json")
                .succeeded()
                .lines()
                .get(0);
        HttpCalls bot = new HttpCalls(sandbox.http(null), made.path("secret").asText());
        assertThat(bot.get("/v1/token").status()).isEqualTo(401);
        assertThat(waiting().toString()).contains("\"name\":\"bot\"").doesNotContain("hash", bot.token());
        assertThat(run("approve", made.path("command").asText()).exitCode()).isEqualTo(1);

        approveTheOneAsAnn();

        await().atMost(Duration.ofMinutes(2)).until(() -> bot.get("/v1/token").status() == 200);
        assertThat(run("events", "--set=sys").succeeded().out())
                .contains("approval_granted")
                .doesNotContain("hash");
        bot.post(
                        "/v1/commands",
                        Twinbook.transfer("by-bot", "bank", "till", 1001).getBytes(UTF_8))
                .orFail();
        assertThat(run("approve", "by-bot").out()).contains("someone else must approve it");
        run("decline", "by-bot").succeeded();
    }

    @Test
    void aDestinationShowsItsOldAndItsNewValue() {
        assertThat(run("payout-to", "shop", "--channel=sandbox", "--destination=OLD")
                        .succeeded()
                        .out())
                .contains("awaits an approval");
        approveTheOneAsAnn();
        run("payout-to", "shop", "--destination=NEW").succeeded();

        assertThat(waiting().findValuesAsText("destination")).containsExactly("OLD", "NEW");
        approveTheOneAsAnn();
        assertThat(run("payout-to").out()).contains("NEW");
    }

    @Test
    void anImportSaysWhatWaitsAndIsFinishedByRunningItAgain() {
        String file = FOLDER.write(
                        "accounts.csv", "account,currency,opening_balance\nsmall,USD,10.00\nlarge,USD,10.01\n")
                .toString();
        for (int run = 0; run < 2; run++) {
            Twinbook.Result result = run("import", "accounts", file, "--on=2026-01-31");
            assertThat(result.exitCode()).isEqualTo(1);
            assertThat(result.err()).contains("await an approval: 1");
        }
        assertThat(List.of(balance("small"), balance("large"))).containsExactly(1000L, 0L);

        approveTheOneAsAnn();
        run("import", "accounts", file, "--on=2026-01-31").succeeded();
        assertThat(balance("large")).isEqualTo(1001);
    }

    @Test
    void onlyWhatWasSetAsideIsRestoredAndARequestKeepsItsMaker() {
        LostEvents lost = new LostEvents();
        lost.request(
                "ann",
                "lost",
                new BankSteps.Payout("till@local", "sandbox", 2000, "USD", "DE89", null, false),
                "payout");
        LostEvents madeUp = new LostEvents();
        madeUp.decide("made-up", new BankSteps.Payout("till@local", "sandbox", 2000, "USD", "DE89", null, false));
        try (Database database = Runbook.database(sandbox, "local")) {
            lost.setAside(database);
        }
        LostStepApi.LostEvent event = new LostStepApi.LostEvent(Schemas.EVENTS.encode(madeUp.last()), null);
        assertThat(ann.postJson(LostStepApi.PATH, Map.of("events", List.of(event)))
                        .status())
                .isEqualTo(403);

        assertThat(run("set-aside", "--set=local", "--resubmit").succeeded().each("status"))
                .containsExactly("pending");

        assertThat(waiting().findValuesAsText("maker")).containsExactly("ann");
        assertThat(ann.postJson("/v1/commands", Map.of("id", "mine", "type", "approve", "command", "lost"))
                        .status())
                .isEqualTo(403);
        run("approve", "lost").succeeded();
        assertThat(balance("till")).isEqualTo(-2000);
    }
}
