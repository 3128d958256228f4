package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.onSandbox;
import static dev.twinbook.app.Twinbook.open;
import static dev.twinbook.app.Twinbook.submit;
import static dev.twinbook.app.Twinbook.transfer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.schemas.json.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Every call of both ports, and every type of command, against tokens that must not pass. */
@Tag("slow")
class AccessTest {
    private record Route(String port, String call, List<String> scopes, boolean prefixes) {
        String method() {
            return call.substring(0, call.indexOf(' '));
        }

        String path() {
            return call.substring(call.indexOf(' ') + 1).replaceAll("\\{\\w+}|\\*\\*", "x");
        }
    }

    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static final Set<String> WITHOUT_TOKEN = Set.of(
            "GET /health",
            "GET /ready",
            "POST /v1/channels/{channel}/callback",
            "GET /",
            "GET /console/**",
            "GET /v1/sign-in",
            "GET /v1/sign-in/start",
            "POST /v1/sign-in/token");
    private static final Set<String> SHOW_NO_NAME =
            Set.of("GET /v1/token", "GET /v1/status", "GET /openapi.json", "GET /asyncapi.json");
    private static final Set<String> POSTS_THAT_ONLY_READ =
            Set.of("POST /v1/jobs/events", "POST /v1/jobs/closes", "POST /v1/reports/{report}");
    private static final Pattern FINANCE_WORK = Pattern.compile(
            "(POST|PUT|DELETE) /v1/(chart|imports/lookup|reconciliations.*|breaks/.*|jobs/(close|settle|payment-file))");

    private static final Pattern OPERATING = Pattern.compile("(POST|DELETE) /v1/(sets/\\{set}/.*|routes/.*|switches/.*"
            + "|drills|cache/key/refresh|jobs/(audit|rebuild|months|months/rebuild|mend-log|findings|backup/.*))");

    /**
     * For each call that a token with prefixes may make: requests about others' names, which all hold "hidden". Each must
     * get a 403, or, after "lists", an answer without those names, where an admin's has them. After "omits",
     * the answer must be the same as for a name that does not exist.
     */
    private static final String PROBES = """
            GET /v1/accounts/{account} | /v1/accounts/hidden.shop | /v1/accounts/hidden.shop?read=cached | /v1/accounts/hidden.shop?seq=1 | /v1/accounts/sys.escrow.USD
            GET /v1/accounts/{account}/entries | /v1/accounts/hidden.shop/entries
            GET /v1/accounts/{account}/balances | /v1/accounts/hidden.shop/balances
            GET /v1/orders/{order} | /v1/orders/hidden.order | /v1/orders/hidden.order?read=cached | /v1/orders/hidden.order?at=2999-01-01T00:00:00Z
            GET /v1/orders/{order}/events | /v1/orders/hidden.order/events
            GET /v1/orders/{order}/cashier | /v1/orders/hidden.order/cashier | /v1/orders/mine.order/cashier?payer=hidden.buyer
            GET /v1/accounts | lists /v1/accounts?prefix=hidden
            GET /v1/balances | omits /v1/balances?prefix=hidden
            GET /v1/orders | lists /v1/orders?payee=hidden.shop
            GET /v1/holds | lists /v1/holds?account=hidden.shop
            GET /v1/holds/{hold} | omits /v1/holds/hidden.hold
            GET /v1/transactions | lists /v1/transactions?account=hidden.shop
            GET /v1/transactions/{id} | omits /v1/transactions/hidden.transfer
            GET /v1/commands/{id} | /v1/commands/hidden.transfer
            GET /v1/documents/{document} | /v1/documents/hidden.terms | /v1/documents/hidden.terms?version=1&read=cached
            GET /v1/documents | /v1/documents | /v1/documents?prefix=hidden | /v1/documents?prefix=min
            GET /v1/reports/{report} | /v1/reports/statement?account=hidden.shop&DAYS | lists /v1/reports/trial-balance?DAYS | lists /v1/reports/journal?DAYS | lists /v1/reports/settlement?DAYS | lists /v1/reports/balance-sheet?line=unclassified | lists /v1/reports/general-ledger?line=unclassified
            POST /v1/reports/{report} | /v1/reports/balance-sheet?in=USD&account=hidden.shop
            GET /v1/alerts | lists /v1/alerts | lists /v1/alerts?account=risky.hidden
            GET /v1/steps | lists /v1/steps | lists /v1/steps?sort=oldest
            GET /v1/approvals | /v1/approvals?set=sys
            GET /v1/merchants | lists /v1/merchants
            POST /v1/merchants/{merchant} | /v1/merchants/hidden.shop {"sets":["local"]}
            DELETE /v1/merchants/{merchant} | /v1/merchants/hidden.shop
            GET /v1/endpoints | lists /v1/endpoints | lists /v1/endpoints?payee=hidden.hooked
            POST /v1/endpoints | /v1/endpoints {"payee":"hidden.hooked","url":"http://127.0.0.1:1/"} | /v1/endpoints {"prefix":"hidden.","url":"http://127.0.0.1:1/"}
            POST /v1/endpoints/{endpoint}/rotate | /v1/endpoints/HOOK/rotate
            DELETE /v1/endpoints/{endpoint} | /v1/endpoints/HOOK
            GET /v1/endpoints/{endpoint}/notifications | /v1/endpoints/HOOK/notifications
            POST /v1/notifications/{notification}/resend | /v1/notifications/HOOK-1-1/resend
            POST /v1/commands | /v1/commands {"id":"theft","type":"close_account","account":"hidden.hooked"}
            POST /v1/commands/preview | lists /v1/commands/preview {"id":"peek","type":"transfer","from":"mine.bank","to":"hidden.shop","amount":1,"currency":"USD"}
            POST /v1/commands/dry-run | /v1/commands/dry-run {"id":"theft","type":"close_account","account":"hidden.hooked"}
            """;

    /** One of each type on others' names, after the scope that it needs. */
    private static final String COMMANDS = """
            write open_account account=hidden.new currency=USD
            admin open_account account=hidden.new currency=USD allow_negative
            write close_account account=hidden.shop
            write update_account account=hidden.shop metadata
            finance import_transfer from=hidden.buyer to=mine.till amount=1 currency=USD effective_on=2026-01-31
            admin freeze_account account=hidden.shop
            admin unfreeze_account account=hidden.shop
            admin set_limits account=hidden.shop per_day=1
            write transfer from=hidden.buyer to=mine.till amount=1 currency=USD
            write transfer from=hidden.buyer to=mine.till@local-2 amount=1 currency=USD
            admin transfer from=sys.fees.USD to=mine.till amount=1 currency=USD
            write reverse transfer=hidden.transfer
            write hold hold=mine.hold from=hidden.buyer to=mine.till amount=1 currency=USD
            write capture_hold hold=hidden.hold
            write update_hold hold=hidden.hold amount=2
            write transfer from=hidden.buyer to=mine.till up_to=1 currency=USD
            write batch commands
            write release_hold hold=hidden.hold
            write create_order order=mine.new payee=hidden.shop amount=1 currency=USD
            write create_order order=mine.new@any payee=hidden.shop@any amount=1 currency=USD
            write pay_order order=mine.order payer=hidden.buyer
            write pay_order order=mine.order payer=hidden.buyer@local-2
            write pay_order order=hidden.order channel=sandbox
            write confirm_order order=hidden.order
            write cancel_order order=hidden.order
            write refund_order order=hidden.order
            finance chargeback_order order=hidden.order amount=1
            write payout account=hidden.shop channel=sandbox amount=1 currency=USD destination=DE89
            finance reverse_chargeback chargeback=hidden.chargeback
            finance return_refund refund=hidden.refund
            finance return_payout payout=hidden.payout
            write put_document document=hidden.terms content=x
            admin settle_step step=STEP outcome=failed reason=x
            admin resolve_step step=STEP reason=x
            admin approve command=hidden.token set=sys
            admin decline command=hidden.token set=sys
            """;

    private static final List<Route> routes = new ArrayList<>();
    private static final Map<String, String> tokens = new HashMap<>();
    private static String limitedAdmin;
    private static String hook;
    private static String step;

    @BeforeAll
    static void prepare() throws Exception {
        for (String port : List.of("http", "admin")) {
            String url = Twinbook.up().city("local").at("/" + port + "/0").asText();
            for (JsonNode call : new HttpCalls(List.of(url), Twinbook.up().token())
                    .get("/v1/calls")
                    .orFail()
                    .path("calls")) {
                List<String> scopes =
                        call.path("scopes").valueStream().map(JsonNode::asText).toList();
                routes.add(new Route(
                        url,
                        call.path("call").asText(),
                        scopes,
                        call.path("prefixes").asBoolean()));
            }
        }
        assertThat(routes).hasSizeGreaterThan(80);
        for (String scope : List.of("read", "write", "finance", "operate")) {
            tokens.put(scope, Twinbook.createToken("only-" + scope, "--scopes=" + scope));
        }
        // With shared names, so that a refusal is for the account and not for the id.
        limitedAdmin = Twinbook.createToken("limited-admin", "--scopes=admin", "--prefixes=mine.", "--shared-names");
        makeOthersBooks();
    }

    private static void makeOthersBooks() {
        submit(
                        open("hidden.buyer", true),
                        open("hidden.other", true),
                        open("hidden.shop", false),
                        open("hidden.hooked", false),
                        open("risky.hidden", false),
                        open("mine.till", false),
                        open("mine.bank", true),
                        transfer("hidden.transfer", "hidden.buyer", "hidden.shop", 90),
                        transfer("hidden.risk-1", "hidden.buyer", "risky.hidden", 1),
                        transfer("hidden.risk-2", "hidden.other", "risky.hidden", 1),
                        command("hold hold=hidden.hold from=hidden.buyer to=hidden.shop amount=1 currency=USD"),
                        command("create_order order=hidden.order payee=hidden.shop amount=5 currency=USD"),
                        command("pay_order order=hidden.order payer=hidden.buyer"),
                        command("create_order order=mine.order payee=mine.till amount=5 currency=USD"),
                        command("put_document document=hidden.terms content=secret"))
                .succeeded();
        Stream.of(
                        "create_order order=hidden.card payee=hidden.shop amount=9 currency=USD",
                        "pay_order order=hidden.card channel=sandbox",
                        "refund_order id=hidden.refund order=hidden.card amount=1",
                        "chargeback_order id=hidden.chargeback order=hidden.card amount=1")
                .forEach(words -> submit(command(words)).succeeded());
        onSandbox("merchants", "add", "hidden.shop", "local").succeeded();
        hook = onSandbox(
                        "endpoints",
                        "add",
                        "hidden.hooked",
                        Twinbook.up().http(null).get(0) + "/unused",
                        "--json")
                .succeeded()
                .each("id")
                .get(0);
        tellBank("down");
        String payout = command(
                "payout id=hidden.payout account=hidden.buyer channel=sandbox amount=70 currency=USD destination=DE89");
        Twinbook.api().post("/v1/commands", payout.getBytes(UTF_8)).orFail();
        step = Twinbook.stepsOf("hidden.payout").get(0).path("step").asText();
    }

    @AfterAll
    static void tidy() {
        tellBank("normal");
        onSandbox("merchants", "remove", "hidden.shop");
        onSandbox("endpoints", "remove", hook);
        await().atMost(TIMEOUT).until(() -> !onSandbox("steps").out().contains("hidden"));
    }

    @Test
    void everyCallNeedsATokenWithItsScope() throws Exception {
        for (Route route : routes) {
            assertThat(route.scopes().isEmpty())
                    .as("%s needs no token", route.call())
                    .isEqualTo(WITHOUT_TOKEN.contains(route.call()));
            if (route.scopes().isEmpty()) {
                continue;
            }
            assertThat(send(route, route.path(), "unknown").statusCode())
                    .as(route.call())
                    .isEqualTo(401);
            for (String scope : tokens.keySet()) {
                if (!route.scopes().contains(scope)) {
                    assertThat(send(route, route.path(), tokens.get(scope)).statusCode())
                            .as("%s with %s", route.call(), scope)
                            .isEqualTo(403);
                }
            }
        }
    }

    @Test
    void onlyCommandsSchemasFinanceWorkAndOperatingChangeAnythingWithoutAdmin() {
        assertThat(routes.stream()
                        .filter(route ->
                                !route.method().equals("GET") && !route.scopes().equals(List.of("admin")))
                        .map(Route::call)
                        .filter(call -> !WITHOUT_TOKEN.contains(call)
                                && !POSTS_THAT_ONLY_READ.contains(call)
                                && !call.contains(" /registry/")))
                .allMatch(call -> call.startsWith("POST /v1/commands")
                        || FINANCE_WORK.matcher(call).matches()
                        || OPERATING.matcher(call).matches());
        assertThat(routes)
                .filteredOn(route -> OPERATING.matcher(route.call()).matches())
                .isNotEmpty()
                .allMatch(route -> route.scopes().equals(List.of("operate")));
        assertThat(routes)
                .filteredOn(route -> FINANCE_WORK.matcher(route.call()).matches())
                .isNotEmpty()
                .allMatch(route -> route.scopes().equals(List.of("finance")));
    }

    @Test
    void everyCallHoldsATokenToItsPrefixes() throws Exception {
        Map<String, List<String>> probes = PROBES.lines()
                .map(line -> List.of(line.replace("HOOK", hook)
                        .replace("DAYS", "from=2000-01-01&to=2999-01-01")
                        .split(" \\| ")))
                .collect(Collectors.toMap(cells -> cells.get(0), cells -> cells.subList(1, cells.size())));
        assertThat(routes).extracting(Route::call).containsAll(probes.keySet());
        for (Route route : routes) {
            if (route.scopes().isEmpty() || route.call().contains(" /registry/")) {
                continue;
            }
            if (SHOW_NO_NAME.contains(route.call())) {
                HttpResponse<String> shown = send(route, route.path(), limitedAdmin);
                assertThat(shown.statusCode()).as(route.call()).isEqualTo(200);
                assertThat(shown.body()).as(route.call()).doesNotContain("hidden");
                continue;
            }
            List<String> requests = route.prefixes() ? probes.get(route.call()) : List.of(route.path());
            assertThat(requests).as("a line in PROBES for %s", route.call()).isNotNull();
            for (String request : requests) {
                probe(route, request);
            }
        }
    }

    private static void probe(Route route, String request) throws Exception {
        if (request.startsWith("omits ")) {
            String asked = request.substring("omits ".length());
            assertThat(send(route, asked, Twinbook.up().token()).body()).contains("USD");
            assertThat(send(route, asked, limitedAdmin).body())
                    .isEqualTo(send(route, asked.replace("hidden", "absent"), limitedAdmin)
                            .body());
            return;
        }
        String path = request.replaceFirst("^lists ", "");
        if (path.equals(request)) {
            assertThat(send(route, path, limitedAdmin).statusCode()).as(request).isEqualTo(403);
            return;
        }
        await(request)
                .pollDelay(Duration.ZERO)
                .atMost(TIMEOUT)
                .until(() -> send(route, path, Twinbook.up().token()).body(), body -> body.contains("hidden"));
        HttpResponse<String> limited = send(route, path, limitedAdmin);
        assertThat(limited.statusCode()).as(request).isEqualTo(200);
        assertThat(limited.body()).as(request).doesNotContain("hidden");
    }

    @Test
    void everyTypeOfCommandHoldsATokenToItsScopesAndPrefixes() throws Exception {
        Path reader = Path.of("../ledger/src/main/java/dev/twinbook/ledger/command/CommandTypes.java");
        List<String> types = Pattern.compile("case \"(\\w+)\" ->(?! Step\\.)")
                .matcher(Files.readString(reader))
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(COMMANDS.lines().map(line -> line.split(" ", -1)[1]).distinct())
                .containsExactlyInAnyOrderElementsOf(types);
        for (String line : COMMANDS.replace("STEP", step).lines().toList()) {
            List<String> refused = new ArrayList<>(List.of(limitedAdmin, tokens.get("read"), tokens.get("operate")));
            if (!line.startsWith("write")) {
                refused.add(tokens.get("write"));
            }
            if (!line.startsWith("finance")) {
                refused.add(tokens.get("finance"));
            }
            byte[] command = command(line.substring(line.indexOf(' ') + 1)).getBytes(UTF_8);
            for (String token : refused) {
                HttpCalls.Answer answer = new HttpCalls(Twinbook.up().http(null), token).post("/v1/commands", command);
                assertThat(answer.status())
                        .as("%s gave %s", line, answer.body())
                        .isEqualTo(403);
            }
        }
    }

    @Test
    void aLimitedTokenWorksWithinItsPrefixes() {
        HttpCalls api = new HttpCalls(Twinbook.up().http(null), limitedAdmin);
        api.post("/v1/commands", open("mine.own", false).getBytes(UTF_8)).orFail();
        Stream.of(
                        "accounts/mine.own",
                        "accounts/mine.own/entries",
                        "commands/open-mine.own",
                        "orders/mine.order",
                        "documents?prefix=mine.",
                        "token")
                .forEach(path -> api.get("/v1/" + path).orFail());
    }

    /** From {@code type field=value flag}. */
    private static String command(String words) {
        Map<String, Object> fields =
                new HashMap<>(Map.of("id", UUID.randomUUID().toString()));
        for (String word : ("type=" + words).split(" ", -1)) {
            String[] pair = word.split("=", 2);
            fields.put(pair[0], pair.length == 2 ? pair[1] : word.equals("metadata") ? Map.of() : true);
        }
        fields.replace("commands", List.of(Map.of("type", "close_account", "account", "hidden.shop")));
        return Json.write(fields);
    }

    private static HttpResponse<String> send(Route route, String pathAndBody, String token) throws Exception {
        String[] parts = pathAndBody.split(" ", 2);
        HttpRequest request = HttpRequest.newBuilder(URI.create(route.port() + parts[0]))
                .header("Authorization", "Bearer " + token)
                .method(route.method(), HttpRequest.BodyPublishers.ofString(parts.length == 2 ? parts[1] : ""))
                .build();
        // A loaded machine sheds reads.
        return await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .atMost(TIMEOUT)
                .until(
                        () -> HTTP.send(request, HttpResponse.BodyHandlers.ofString()),
                        response -> response.statusCode() != 429);
    }

    private static void tellBank(String behaviour) {
        new HttpCalls(List.of(Twinbook.up().bank()), Twinbook.up().token())
                .post("/control", Json.write(Map.of("behave", behaviour)).getBytes(UTF_8))
                .orFail();
    }
}
