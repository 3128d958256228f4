package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.onSandbox;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.admin.api.RecordedCalls;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.gateway.access.Tokens;
import dev.twinbook.ledger.control.Act;
import dev.twinbook.schemas.EnumNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ActivityTest {
    /** Their events are acts, or they record their acts themselves. */
    private static final Pattern IN_THE_LOG =
            Pattern.compile("(POST|DELETE) /v1/(commands|tokens.*|endpoints.*|notifications/.*"
                    + "|merchants/.*|routes/.*|switches/.*|sets.*|drills|chart|reconciliations.*|breaks/.*"
                    + "|jobs/(close|payout-to|payment-file|resume))");

    private static final Pattern CHANGE_NOTHING =
            Pattern.compile("POST /v1/(commands/dry-run|commands/preview|reports/.*|imports/lookup"
                    + "|jobs/(events|months|closes|findings|backup/holds|backup/batches))");

    private static HttpCalls as(String name) {
        return new HttpCalls(Twinbook.up().http(null), Twinbook.createToken(name, "--scopes=admin"));
    }

    private static HttpCalls onAdminPort(HttpCalls caller) {
        return new HttpCalls(List.of(Twinbook.up().console()), caller.token());
    }

    private static void runJob(HttpCalls caller, String job) throws IOException {
        try (InputStream lines =
                onAdminPort(caller).download("/v1/jobs/" + job, new byte[0]).body()) {
            assertThat(new String(lines.readAllBytes(), UTF_8)).contains("{\"result\"");
        }
    }

    /** Oldest first, each as a line. */
    private static List<String> acts(String query) {
        List<String> lines = new ArrayList<>();
        for (JsonNode act : Twinbook.api().get("/v1/activity?" + query).orFail().get("activity")) {
            lines.add(
                    0,
                    "%s %s %s %s %s"
                            .formatted(
                                    act.get("kind").asText(),
                                    act.get("action").asText(),
                                    act.get("subject").asText(),
                                    act.get("old"),
                                    act.get("new"))
                            .replace("\"", ""));
        }
        return lines;
    }

    private static void send(HttpCalls caller, String id, String fields) {
        caller.post(
                        "/v1/commands",
                        "{\"id\":\"%s\",%s}"
                                .formatted(id, fields)
                                .replace('\'', '"')
                                .getBytes(UTF_8))
                .orFail();
    }

    @Test
    void aChangedDestinationShowsBothValues() throws IOException {
        HttpCalls clerk = as("act-clerk");
        Twinbook.submit(Twinbook.open("act-shop", false)).succeeded();
        String payoutTo = "payout-to?account=act-shop&channel=sandbox&destination=";

        runJob(clerk, payoutTo + "DE89370400440532013000");
        runJob(clerk, payoutTo + "DE02120300000000202051");
        onSandbox("payout-to", "act-shop", "--remove").succeeded();

        assertThat(acts("actor=act-clerk"))
                .containsExactly(
                        "destination set act-shop@local {} {channel:sandbox,destination:DE89370400440532013000}",
                        "destination changed act-shop@local {destination:DE89370400440532013000} {destination:DE02120300000000202051}");
        assertThat(onSandbox("activity", "--kind=destination").succeeded().out())
                .contains(
                        "sandbox  destination  removed  act-shop@local",
                        "DE89370400440532013000 -> DE02120300000000202051");
    }

    @Test
    void limitsAndFreezesAreListedAndPaymentsAreNot() {
        HttpCalls risk = as("act-risk");
        send(risk, "act-1", "'type':'open_account','account':'act-a','currency':'USD','allow_negative':true");
        send(risk, "act-2", "'type':'open_account','account':'act-b','currency':'USD'");
        send(risk, "act-3", "'type':'transfer','from':'act-a','to':'act-b','amount':5,'currency':'USD'");
        send(risk, "act-4", "'type':'reverse','transfer':'act-3'");
        send(risk, "act-5", "'type':'set_limits','account':'act-b','per_day':100,'per_payment':10");
        send(risk, "act-6", "'type':'set_limits','account':'act-b','per_day':200,'per_payment':10");
        send(risk, "act-7", "'type':'freeze_account','account':'act-b'");
        send(risk, "act-8", "'type':'unfreeze_account','account':'act-b'");
        // These change nothing.
        send(risk, "act-9", "'type':'unfreeze_account','account':'act-b'");
        send(risk, "act-10", "'type':'set_limits','account':'act-b','per_day':200,'per_payment':10");

        assertThat(acts("actor=act-risk"))
                .containsExactly(
                        "account opened act-a@local {} {allow_negative:true}",
                        "reversal reversed act-3 {} {reversal:act-4}",
                        "limits set act-b@local {} {per_day:100,per_payment:10}",
                        "limits set act-b@local {per_day:100} {per_day:200}",
                        "freeze froze act-b@local {status:open} {status:frozen}",
                        "freeze unfroze act-b@local {status:frozen} {status:open}");
        assertThat(acts("actor=act-risk&kind=freeze&from=2000-01-01&to=2999-01-01"))
                .hasSize(2);
        assertThat(acts("actor=act-risk&to=2000-01-01")).isEmpty();
        assertThat(acts("actor=act-risk&from=2999-01-01")).isEmpty();
        String next = Twinbook.api()
                .get("/v1/activity?actor=act-risk&limit=4")
                .orFail()
                .get("next")
                .asText();
        assertThat(acts("cursor=" + next)).isEqualTo(acts("actor=act-risk").subList(0, 2));
        Stream.of("kind=payment", "from=yesterday", "cursor=x", "person=x", "actor=")
                .forEach(query -> assertThat(
                                Twinbook.api().get("/v1/activity?" + query).status())
                        .as(query)
                        .isEqualTo(400));
    }

    @Test
    void tokensAndEndpointsShowNoSecret() {
        HttpCalls keeper = as("act-keeper");
        Twinbook.submit(Twinbook.open("act-hooked", false)).succeeded();
        String host = Twinbook.up().http(null).get(0);
        String secret = keeper.postJson("/v1/tokens", Map.of("name", "act-made", "scopes", List.of("read")))
                .orFail()
                .get("secret")
                .asText();
        keeper.delete("/v1/tokens/act-made").orFail();
        String id = keeper.postJson("/v1/endpoints", Map.of("payee", "act-hooked", "url", host + "/hush?key=hush"))
                .orFail()
                .get("id")
                .asText();
        keeper.post("/v1/endpoints/" + id + "/rotate", new byte[0]).orFail();
        keeper.delete("/v1/endpoints/" + id).orFail();

        String endpoint = "{host:" + host + ",payee:act-hooked@local}";
        assertThat(acts("actor=act-keeper"))
                .containsExactly(
                        "token created act-made {} {prefixes:[],scopes:[read],state:active}",
                        "token revoked act-made {state:active} {state:revoked}",
                        "endpoint added " + id + " {} " + endpoint,
                        "endpoint rotated " + id + " {} {}",
                        "endpoint removed " + id + " " + endpoint + " {}");
        assertThat(onSandbox("activity", "--json", "--limit=1000").succeeded().out())
                .doesNotContain(secret, Tokens.hash(secret), "hush", "whsec_");
    }

    @Test
    void operatingIsListedThoughSomeOfItLeavesNoEvent() throws IOException {
        HttpCalls operator = as("act-operator");
        operator.postJson("/v1/switches/reports", Map.of("mode", "on", "reason", "month end"))
                .orFail();
        operator.postJson("/v1/switches/reports", Map.of("mode", "auto")).orFail();
        onAdminPort(operator)
                .postJson("/v1/sets/local/failover", Map.of("to", "local"))
                .orFail();
        runJob(operator, "backup/snapshot");
        runJob(operator, "settle?day=2020-01-01&dry_run=true");

        assertThat(acts("actor=act-operator"))
                .satisfiesExactly(
                        act -> assertThat(act).isEqualTo("switch set reports {} {mode:on,reason:month end}"),
                        act -> assertThat(act).isEqualTo("switch removed reports {mode:on,reason:month end} {}"),
                        act -> assertThat(act).startsWith("failover moved local"),
                        act -> assertThat(act).startsWith("backup started a backup local/"));
    }

    @Test
    void aResolutionShowsItsNote() {
        Twinbook.submit(Twinbook.open("act-bank", false)).succeeded();
        Path statement = Twinbook.scratchFile("date,reference,amount\n2026-03-02,stray,1.00\n");
        onSandbox("reconcile", statement.toString(), "--account=act-bank", "--day=2026-03-02");
        onSandbox("resolve", "1", "--account=act-bank", "--note=seen by the bank")
                .succeeded();

        assertThat(onSandbox("activity", "--kind=reconciliation", "--limit=2")
                        .succeeded()
                        .out())
                .containsSubsequence(
                        "resolved",
                        "act-bank",
                        "open_breaks: 1 -> 0",
                        "seen by the bank",
                        "imported",
                        statement.getFileName().toString());
    }

    @Test
    void noCallChangesAnythingUnlisted() {
        List<String> calls = Stream.of(Twinbook.api(), onAdminPort(Twinbook.api()))
                .flatMap(port -> port.get("/v1/calls").orFail().get("calls").valueStream())
                .filter(call -> !call.get("scopes").isEmpty())
                .map(call -> call.get("call").asText())
                .toList();

        assertThat(calls).containsAll(RecordedCalls.calls());
        assertThat(calls)
                .filteredOn(call -> !call.startsWith("GET ") && call.contains(" /v1/"))
                .filteredOn(call -> !IN_THE_LOG.matcher(call).matches()
                        && !CHANGE_NOTHING.matcher(call).matches())
                .as("calls that RecordedCalls must list")
                .isSubsetOf(RecordedCalls.calls());
    }

    @Test
    void theManualAndTheConsoleKnowEveryKind() throws IOException {
        List<String> kinds = Stream.of(Act.Kind.values()).map(EnumNames::of).toList();

        assertThat(Files.readString(Path.of("../docs/operating/activity.md")))
                .contains(kinds.stream().map(kind -> "`" + kind + "`").toList());
        assertThat(Files.readString(Path.of("../admin/src/main/resources/console/pages/activity.js"))
                        .split("`", -1)[1]
                        .split("\\s+", -1))
                .containsExactlyElementsOf(kinds);
    }
}
