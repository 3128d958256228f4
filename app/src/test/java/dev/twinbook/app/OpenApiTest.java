package dev.twinbook.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.twinbook.app.OpenApi.Operation;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the OpenAPI document to the running node. */
@Tag("slow")
class OpenApiTest {
    /** What the document's examples name. */
    private static final String BOOKS = """
            [{"id":"api-1","type":"open_account","account":"api-buyer","currency":"USD","allow_negative":true},
             {"id":"api-2","type":"open_account","account":"api-shop","currency":"USD"},
             {"id":"api-3","type":"set_limits","account":"api-shop","per_payment":"900","per_day":9000},
             {"id":"api-4","type":"create_order","order":"api-order","payee":"api-shop","amount":500,"currency":"USD",
              "fee":0,"payer":"api-buyer","confirm_within":"P7D","reference":"r","metadata":{"a":"b"}},
             {"id":"api-pay","type":"pay_order","order":"api-order"},
             {"id":"api-5","type":"confirm_order","order":"api-order"},
             {"id":"api-6","type":"refund_order","order":"api-order","amount":100},
             {"id":"api-8","type":"hold","hold":"api-hold","from":"api-buyer","to":"api-shop","amount":1,"currency":"USD"},
             {"id":"api-7","type":"put_document","document":"api-terms","content":"terms","if_version":0}]""";

    private static OpenApi api;

    @BeforeAll
    static void fillTheBooks() {
        api = new OpenApi();
        assertThat(api.call(200, "POST /v1/commands", BOOKS).findValuesAsText("status"))
                .containsOnly("accepted");
    }

    @ParameterizedTest
    @ValueSource(strings = {"payments", "admin"})
    void aPortHasExactlyTheCallsThatTheDocumentGivesIt(String port) {
        Set<String> described = api.operations.stream()
                .filter(operation -> operation.isOn(port))
                .map(operation -> operation.name() + " " + scopesOf(operation.spec()))
                .collect(Collectors.toCollection(TreeSet::new));
        List<String> repairs = new ArrayList<>();
        HttpCalls node = new HttpCalls(List.of(OpenApi.url(port)), Twinbook.up().token());
        for (JsonNode route : node.get("/v1/calls").orFail().get("calls")) {
            String call = route.get("call").asText().replace("**", "{file}");
            JsonNode scopes = route.get("scopes");
            String needs = scopes.isEmpty() ? "" : scopes.size() < Scope.values().length ? scopes.toString() : "[]";
            if (!described.remove(call + " " + needs)) {
                repairs.add(entryFor(call, needs, port));
            }
        }
        described.forEach(
                call -> repairs.add("remove or correct " + call + ": the " + port + " port has no such call"));

        assertThat(repairs)
                .withFailMessage("in %s:%n%s", OpenApi.FILE, String.join("\n", repairs))
                .isEmpty();
    }

    /** Those of which a token needs one, as a JSON array; empty where no token is needed. */
    private static String scopesOf(JsonNode operation) {
        List<JsonNode> choices = operation.path("security").findValues("token");
        return choices.isEmpty()
                ? ""
                : Json.write(choices.stream().flatMap(JsonNode::valueStream).toList());
    }

    private static String entryFor(String call, String scopes, String port) {
        String[] words = call.split(" ", 2);
        return """
                add under paths, or correct (each {name} in the path needs a parameter with an example):
                  %s:
                    %s:
                      operationId: ...
                      summary: ...
                      servers: [*%s] # leave out if it is on both ports
                      security: [%s]
                      responses:
                        '200': {description: OK, content: {application/json: {schema: ...}}}
                        default: {$ref: '#/components/responses/Problem'}\
                """.formatted(
                words[1], words[0].toLowerCase(Locale.ROOT), port, scopes.isEmpty() ? "" : "{token: " + scopes + "}");
    }

    @Test
    void everyReferenceLeadsSomewhere() {
        assertThat(api.document.findParents("$ref"))
                .noneMatch(node -> api.resolve(node).isMissingNode());
        assertThat(api.document.findValuesAsText("operationId"))
                .hasSameSizeAs(api.operations)
                .doesNotHaveDuplicates();
    }

    @Test
    void everyReadAnswersItsExampleAsDescribed() {
        for (Operation operation : api.operations) {
            // An endpoint's or an alert's id cannot be known beforehand, and no sign-in provider runs.
            if (operation.method().equals("GET")
                    && !operation.path().matches(".*\\{(endpoint|alert)}.*|/v1/sign-in/start")) {
                api.call(200, exampleOf(operation), "");
            }
        }
    }

    @Test
    void everyCallRefusesAStrangerAsDescribed() {
        api.operations.stream()
                .filter(operation -> !operation.spec().path("security").isEmpty())
                .forEach(operation -> api.call(401, exampleOf(operation), "", "no-such-token"));
    }

    private static String exampleOf(Operation operation) {
        String call = operation.name();
        for (JsonNode parameter : api.parameters(operation)) {
            String name = parameter.get("name").asText();
            String example = HttpCalls.segment(parameter.path("example").asText("no-example"));
            if (parameter.get("in").asText().equals("path")) {
                call = call.replace("{" + name + "}", example);
            } else if (parameter.path("required").asBoolean() || name.equals("channel")) {
                // Some calls need a channel or an account, so neither is marked as required.
                call += (call.contains("?") ? "&" : "?") + name + "=" + example;
            }
        }
        return call;
    }

    @Test
    void eachKindOfReplyFits() {
        String call = "POST /v1/commands";
        api.call(200, call, Twinbook.transfer("api-t", "api-buyer", "api-shop", 1));
        api.call(200, call, Twinbook.transfer("api-t", "api-buyer", "api-shop", "\"1\""));
        api.call(409, call, Twinbook.transfer("api-t", "api-buyer", "api-shop", 2));
        api.call(422, call, Twinbook.transfer("api-u", "api-shop", "api-nobody", 1));
        api.call(403, call, Twinbook.transfer("api-v", "api-buyer", "sys.escrow.USD", 1));
        api.call(200, call + "/dry-run", Twinbook.transfer("api-dry", "api-buyer", "api-shop", 1));
        api.call(422, call + "/dry-run", Twinbook.transfer("api-dry", "api-shop", "api-nobody", 1));
        api.call(200, call + "/preview", Twinbook.transfer("api-dry", "api-buyer", "api-shop", 1));
        api.call(400, call + "/preview", "[]");
        api.call(400, call, "{}");
        api.call(400, call, "{");
        api.call(404, "GET /v1/accounts/api-nobody", "");
        api.call(202, call, """
                {"id":"api-out","type":"payout","account":"api-shop","channel":"sandbox","amount":1,"currency":"USD","destination":"d"}""");
        await().atMost(Duration.ofMinutes(1))
                .until(
                        () -> api.call(200, "GET /v1/commands/api-out", "")
                                .get("status")
                                .asText(),
                        "accepted"::equals);
    }

    @Test
    void theDocumentAndTheLedgerAgreeOnTheFieldsOfEachCommand() {
        JsonNode command = api.document.at("/components/schemas/Command");
        List<JsonNode> commands = new ArrayList<>();
        for (JsonNode reference : command.get("oneOf")) {
            commands.addAll(CommandSamples.around(api.resolve(reference)));
        }

        JsonNode replies = Twinbook.api()
                .post("/v1/commands", commands.toString().getBytes(UTF_8))
                .orFail();

        assertThat(replies).hasSameSizeAs(commands);
        for (int i = 0; i < commands.size(); i++) {
            JsonNode sent = commands.get(i);
            JsonNode type = api.document.at(command.at("/discriminator/mapping")
                    .path(sent.path("type").asText())
                    .asText()
                    .substring(1));
            assertThat(api.faults(type, sent).isEmpty())
                    .as("whether %s allows %s, which got %s", OpenApi.FILE, sent, replies.get(i))
                    .isEqualTo(!replies.get(i).path("reason").asText().equals("invalid"));
        }
    }

    @Test
    void administrationFits() {
        api.call(200, "POST /v1/merchants/api-shop", "{\"sets\":[\"local\"]}");
        api.call(200, "GET /v1/merchants", "");
        api.call(200, "DELETE /v1/merchants/api-shop", "");
        api.call(200, "POST /v1/tokens", "{\"name\":\"api-token\",\"scopes\":[\"read\"],\"prefixes\":[\"api-\"]}");
        api.call(200, "DELETE /v1/tokens/api-token", "");
        api.call(200, "GET /v1/imports/settings", "");
        api.call(200, "POST /v1/imports/lookup", "{\"set\":\"local\",\"accounts\":[],\"ids\":[]}");
        api.call(200, "POST /v1/sets", "{\"name\":\"local-2\"}");
        api.call(200, "POST /v1/routes/set:local", "{\"mode\":\"auto\"}");
        api.call(200, "POST /v1/switches/reports", "{\"mode\":\"auto\"}");
        api.call(200, "POST /v1/cache/key/refresh?key=twinbook:account:api-shop@local", "");
        for (String job :
                List.of("closes", "findings?limit=1", "payout-to", "events?order=api-order", "backup/snapshot")) {
            assertThat(api.call(200, "POST /v1/jobs/" + job, "").has("result")).isTrue();
        }
        for (String format : List.of("text", "csv", "xlsx")) {
            api.call(200, "GET /v1/reports/statement?account=api-shop&format=" + format, "");
        }
    }

    @Test
    void reconciliationFits() {
        String subject = "?account=api-buyer";
        api.call(
                200,
                "POST /v1/reconciliations" + subject + "&name=a.csv",
                "date,reference,amount,currency\n2020-01-31,x,1.00,USD\n");
        api.call(200, "GET /v1/reconciliations", "");
        JsonNode id = api.call(200, "GET /v1/breaks" + subject, "").at("/breaks/0/id");
        api.call(400, "POST /v1/breaks/book" + subject, "{\"breaks\":[" + id + "]}");
        api.call(200, "POST /v1/breaks/resolve" + subject, "{\"breaks\":[" + id + "],\"note\":\"not ours\"}");
        api.call(200, "GET /v1/reconciliations/status" + subject, "");
        api.call(200, "GET /v1/reconciliations/history" + subject, "");
        api.call(200, "POST /v1/reconciliations/preview", "Tag;Betrag\n31.01.2020;1,00\n");
        api.call(200, "POST /v1/reconciliations/profile" + subject, "{}");
    }

    @Test
    void theRegistryFits() {
        String schema = Json.write(Map.of("schema", Schemas.COMMAND.toString()));
        String subject = "/subjects/twinbook.commands-value";
        api.call(200, "POST /registry" + subject + "/versions", schema);
        api.call(200, "POST /registry" + subject, schema);
        api.call(200, "POST /registry/compatibility" + subject + "/versions", schema);
        api.call(200, "POST /registry/compatibility" + subject + "/versions/1", schema);
        api.call(409, "POST /registry" + subject + "/versions", Json.write(Map.of("schema", Schemas.REPLY.toString())));
    }

    @Test
    void notificationsFit() throws IOException {
        HttpServer merchant = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        merchant.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        merchant.start();
        try {
            String url = "http://127.0.0.1:" + merchant.getAddress().getPort();
            String endpoint = "/v1/endpoints/"
                    + api.call(200, "POST /v1/endpoints", Json.write(Map.of("payee", "api-shop", "url", url)))
                            .get("id")
                            .asText();
            api.call(200, "POST /v1/commands", """
                    {"id":"api-told","type":"refund_order","order":"api-order","amount":1}""");
            api.call(200, "GET /v1/endpoints?payee=api-shop", "");
            api.call(200, "GET /v1/orders/api-order/trail", "");
            JsonNode sent = api.call(200, "GET " + endpoint + "/notifications", "");
            api.call(
                    200,
                    "POST /v1/notifications/" + sent.at("/notifications/0/id").asText() + "/resend",
                    "");
            api.call(200, "POST " + endpoint + "/rotate?overlap=PT1H", "");
            api.call(200, "DELETE " + endpoint, "");
        } finally {
            merchant.stop(0);
        }
    }
}
