package dev.twinbook.gateway;

import static dev.twinbook.gateway.TestNode.transfer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.gateway.TestNode.Response;
import dev.twinbook.gateway.routing.Router;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class HttpTest {
    private final TestNode node = TestNode.shared();

    private List<Response> race(Stream<String> commands) {
        return commands
                .map(command -> node.send(node.request(TestNode.ADMIN, "/v1/commands")
                        .POST(HttpRequest.BodyPublishers.ofString(command))))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    @Test
    void eachOutcomeHasItsStatus() {
        node.open("a1");
        assertThat(node.post(transfer("k1", "bank", "a1", 10)).text("status")).isEqualTo("accepted");
        assertThat(node.post(transfer("k1", "bank", "a1", 10)).text("duplicate"))
                .isEqualTo("true");
        assertThat(node.post(transfer("k1", "bank", "a1", 11)).status()).isEqualTo(409);
        assertThat(node.post(transfer("k2", "a1", "bank", 11)).status()).isEqualTo(422);
        assertThat(node.post(transfer("k3", "a1", "bank", 0)).status()).isEqualTo(400);
        assertThat(node.get("/v1/commands/k2").text("reason")).isEqualTo("insufficient_funds");
        assertThat(node.get("/v1/commands/k3").status()).isEqualTo(404);
        assertThat(node.balance("a1")).isEqualTo(10);
        Response broken = node.post("{\"id\":");
        assertThat(broken.status()).isEqualTo(400);
        assertThat(broken.raw().headers().firstValue("content-type")).contains("application/problem+json");
        assertThat(node.get("/v1/commands").status()).isEqualTo(405);
        assertThat(node.get("/v1/accounts/nobody?read=cached").status()).isEqualTo(404);
        assertThat(node.get("/v1/accounts/a1?read=cached").text("balance")).isEqualTo("10");
        assertThat(node.get("/metrics").raw().body()).contains("twinbook_replies_total");
        assertThat(node.get("/stream").body()).hasSize(200_000);
    }

    @Test
    void aDownloadThatFailsBeforeItsFirstChunkSaysWhy() {
        Response refused = node.get("/refused-stream");
        assertThat(refused.status()).isEqualTo(503);
        assertThat(refused.text("detail")).isEqualTo("a month was dropped");
        assertThat(refused.raw().headers().firstValue("content-disposition")).isEmpty();
    }

    @Test
    void anArrayKeepsItsOrderAcrossSetsAndBadNeighbours() {
        node.open("a2", "a2@far");
        String twice = transfer("twice", "bank", "a2", 9007199254740993L);
        Response replies = node.post(List.of(twice, "7", transfer("f", "bank@far", "a2@far", 1), twice)
                .toString());
        assertThat(replies.body().findValuesAsText("status"))
                .containsExactly("accepted", "rejected", "accepted", "accepted");
        assertThat(replies.body().findValuesAsText("set")).containsExactly("local", "far", "local");
        assertThat(node.balance("a2")).isEqualTo(9007199254740993L);
        assertThat(node.post("[]").body()).isEmpty();
    }

    @Test
    void racesPostOnce() {
        node.open("hot");
        List<Response> same =
                race(Stream.generate(() -> transfer("same", "bank", "hot", 10)).limit(50));
        assertThat(same.stream().map(reply -> reply.text("seq")).distinct()).hasSize(1);
        assertThat(race(IntStream.range(0, 100).mapToObj(i -> transfer("hot" + i, "bank", "hot", 1))))
                .allMatch(reply -> reply.status() == 200);
        assertThat(node.balance("hot")).isEqualTo(110);
        node.post("{'id':'h','type':'hold','hold':'h','from':'hot','to':'bank','amount':10,'currency':'USD'}"
                .replace('\'', '"'));
        List<Response> ends = race(Stream.of("1capture_hold", "2capture_hold", "3release_hold")
                .map(id -> Json.write(Map.of("id", id, "type", id.substring(1), "hold", "h"))));
        assertThat(ends).extracting(Response::status).containsExactlyInAnyOrder(200, 422, 422);
        assertThat(node.get("/v1/accounts/hot").text("held")).isEqualTo("0");
    }

    @Test
    void anyIdCanBeAskedFor() throws IOException {
        node.open("张三");
        for (String id : List.of("a/b", "..", "订单 1+1%", "a?b#c;d")) {
            node.post(transfer(id, "bank", "张三", 1));
            assertThat(node.get("/v1/commands/" + URLEncoder.encode(id, UTF_8).replace("+", "%20"))
                            .text("id"))
                    .isEqualTo(id);
        }
        assertThat(node.balance("张三@local")).isEqualTo(4);
        assertThat(statusOf("GET /v1/accounts/张三@local", "")).isEqualTo(200);
        assertThat(statusOf("GET /v1/accounts/%zz", "")).isEqualTo(400);
    }

    @Test
    void tokensAreHeldToTheirScopesAndPrefixes() {
        node.open("shop:till", "other");
        node.post(transfer("shop:funded", "bank", "shop:till", 5));
        node.post(transfer("shop:spent", "shop:till", "other", 1));
        node.post(transfer("theirs", "bank", "other", 5));
        node.post("{'id':'o','type':'create_order','order':'o','payee':'other','amount':1,'currency':'USD'}"
                .replace('\'', '"'));
        assertThat(node.call("wrong", "/health", null).status()).isEqualTo(200);
        assertThat(node.call("wrong", "/metrics", null).status()).isEqualTo(401);
        assertThat(node.call(TestNode.READER, "/v1/commands", "[]").status()).isEqualTo(403);
        assertThat(node.call(TestNode.SHOP, "/v1/commands", transfer("shop:theft", "other", "shop:till", 1))
                        .status())
                .isEqualTo(403);
        for (String path : List.of(
                "accounts/other",
                "accounts/other/entries",
                "orders/o",
                "orders/o/events",
                "commands/theirs",
                "commands/shop:funded")) {
            assertThat(node.call(TestNode.SHOP, "/v1/" + path, null).status())
                    .as(path)
                    .isEqualTo(403);
        }
        for (String path : List.of("accounts/shop:till", "commands/shop:spent", "status")) {
            assertThat(node.call(TestNode.SHOP, "/v1/" + path, null).status())
                    .as(path)
                    .isEqualTo(200);
        }
        node.project();
        assertThat(node.get("/v1/orders/o/events").body().findValuesAsText("state"))
                .containsExactly("created");
    }

    @Test
    void oversizedRequestsAreRefusedAndHoldNoMemory() throws IOException {
        assertThat(statusOf("POST /v1/commands", "Content-Length: 27000000\r\nExpect: 100-continue\r\n"))
                .isEqualTo(413);
        assertThat(statusOf("POST /v1/commands", "Content-Length: 2\r\nExpect: 100-continue\r\n"))
                .isEqualTo(100);
        assertThat(node.send(node.request(TestNode.ADMIN, "/v1/commands")
                                .POST(HttpRequest.BodyPublishers.ofInputStream(
                                        () -> new ByteArrayInputStream(new byte[26 << 20]))))
                        .join()
                        .status())
                .isEqualTo(413);
        assertThat(node.post(Collections.nCopies(10_001, "{}").toString()).status())
                .isEqualTo(413);
        assertThat(node.post(" ".repeat((25 << 20) - 2) + "[]").status()).isEqualTo(200);
        TestNode.eventually(() -> bodyBytes() == 0);
    }

    @Test
    void stalledUploadsFillOnlyTheirShareOfAPortsMemory() throws IOException {
        List<Socket> uploads = new ArrayList<>();
        try {
            while (uploads.size() < 4) {
                Socket upload = request("POST /v1/commands", "Content-Length: " + (25 << 20) + "\r\n");
                uploads.add(upload);
                upload.getOutputStream().write(new byte[(25 << 20) - 1]);
            }
            TestNode.eventually(() -> bodyBytes() == 100 << 20);

            assertThat(node.post(" ".repeat((12 << 20) - 1) + "[]").status()).isEqualTo(429);
            TestNode.eventually(() -> bodyBytes() == 100 << 20);
            assertThat(node.post(" ".repeat((12 << 20) - 2) + "[]").status()).isEqualTo(200);
        } finally {
            for (Socket upload : uploads) {
                upload.close();
            }
        }
        TestNode.eventually(() -> bodyBytes() == 0);
    }

    private double bodyBytes() {
        return node.meters.get("twinbook.http.body.bytes").gauge().value();
    }

    @Test
    void anOverlongLineOrHeaderGetsAProblemDocument() throws IOException {
        String overlong = "x".repeat(9_000);
        Response headers = node.send(node.request(TestNode.ADMIN, "/v1/status").header("x", overlong))
                .join();

        assertThat(node.get("/v1/commands/" + overlong).body().path("status").asInt())
                .isEqualTo(414);
        assertThat(headers.body().path("status").asInt()).isEqualTo(431);
        assertThat(statusOf("GET /v1/status?x=" + "x".repeat(8_100), "X: " + "x".repeat(8_100) + "\r\n"))
                .isEqualTo(200);
    }

    @Test
    void entriesAreFreshPagedAndFiltered() {
        node.open("e");
        String odd = "a \"quote\";\n½";
        node.post(IntStream.rangeClosed(1, 3)
                .mapToObj(
                        i -> transfer("e" + i, "bank", "e", i).replace("}", ",\"reference\":" + Json.write(odd) + "}"))
                .toList()
                .toString());
        assertThat(node.get("/v1/accounts/e/entries").status()).isEqualTo(503);
        String cached = "/v1/accounts/e/entries?read=cached";
        assertThat(node.get(cached).body()).hasToString("{\"entries\":[],\"next\":null,\"behind\":true}");
        node.project();
        assertThat(node.get(cached).body().has("behind")).isFalse();
        assertThat(node.get(cached + "&version=99").body().has("behind")).isTrue();
        Response first = node.get("/v1/accounts/e/entries?limit=2&sort=newest");
        assertThat(first.body().findValuesAsText("amount")).containsExactly("3", "2");
        assertThat(first.body().findValuesAsText("reference")).containsOnly(odd);
        OffsetDateTime time = OffsetDateTime.parse(
                        first.body().findValue("time").asText())
                .withOffsetSameInstant(ZoneOffset.ofHours(4));
        assertThat(node.get("/v1/accounts/e/entries?from=" + time).body().required("entries"))
                .hasSize(3);
        assertThat(node.get("/v1/accounts/e/entries?to=" + time).body().required("entries"))
                .isEmpty();
        LocalDate day = LocalDate.parse(first.body().findValue("effective_on").asText());
        assertThat(node.get(cached + "&from=" + day + "&to=" + day).body().required("entries"))
                .hasSize(3);
        assertThat(node.get(cached + "&to=" + day.minusDays(1)).body().required("entries"))
                .isEmpty();
        assertThat(node.get(cached + "&to=2026-02-30").status()).isEqualTo(400);
        assertThat(node.get("/v1/accounts/e/entries?form=" + time).status()).isEqualTo(400);
        assertThat(Stream.of("10000", "10001", "9".repeat(99))
                        .map(limit -> node.get("/v1/accounts/e/entries?limit=" + limit)
                                .status()))
                .containsExactly(200, 400, 400);
        node.post(transfer("e4", "bank", "e", 4));
        node.project();
        Response second = node.get("/v1/accounts/e/entries?cursor=" + first.text("next"));
        assertThat(second.body().findValuesAsText("amount")).containsExactly("1");
        assertThat(second.body().required("next").isNull()).isTrue();
    }

    @Test
    void anOrdersEventsComeInPagesBoundedByCountAndBySize() {
        node.open("refunder");
        String order =
                "{'id':'long','type':'create_order','order':'long','payee':'refunder','amount':5000,'currency':'USD'}";
        String pay = "{'id':'long-pay','type':'pay_order','order':'long','payer':'bank'}";
        String refund = "{'id':'long-%d','type':'refund_order','order':'long','amount':1,'metadata':{'k':'%s'}}";
        Stream<String> refunds =
                IntStream.range(0, 1_100).mapToObj(i -> refund.formatted(i, i < 1_000 ? "" : "支".repeat(16_000)));
        node.post(Stream.concat(Stream.of(order, pay), refunds)
                .toList()
                .toString()
                .replace('\'', '"'));
        node.project();

        List<Integer> sizes = new ArrayList<>();
        List<String> versions = new ArrayList<>();
        for (String cursor = ""; cursor != null && sizes.size() < 9; ) {
            Response page = node.get("/v1/orders/long/events?cursor=" + cursor);
            sizes.add(page.body().required("events").size());
            versions.addAll(page.body().findValuesAsText("version"));
            cursor = page.body().required("next").textValue();
        }
        assertThat(sizes).containsExactly(1_000, 90, 12);
        assertThat(versions)
                .isEqualTo(IntStream.rangeClosed(1, 1_102)
                        .mapToObj(Integer::toString)
                        .toList());
        assertThat(node.get("/v1/orders/long/events?limit=3")
                        .body()
                        .at("/events/2/metadata")
                        .toString())
                .isEqualTo("{\"k\":\"\"}");
        assertThat(node.get("/v1/orders/long/events?limit=1001").status()).isEqualTo(400);
    }

    @Test
    void aPageOfEntriesEndsEarlyIfItsReferencesAreLong() {
        node.open("referenced");
        String legs = Collections.nCopies(750, "{'from':'bank','to':'referenced','amount':1,'currency':'USD'}")
                .toString();
        // JSON spells each of these characters in six bytes.
        String reference = "\\u0001".repeat(512);
        for (String id : List.of("ref-1", "ref-2")) {
            node.post("{'id':'%s','type':'transfer','reference':'%s','legs':%s}"
                    .formatted(id, reference, legs)
                    .replace('\'', '"'));
        }
        node.project();

        Response first = node.get("/v1/accounts/referenced/entries?limit=10000");
        Response second = node.get("/v1/accounts/referenced/entries?cursor=" + first.text("next"));

        assertThat(first.body().findValuesAsText("counterparty")).hasSize(1_362).containsOnly("bank@local");
        assertThat(second.body().required("entries")).hasSize(138);
        assertThat(second.body().at("/entries/0/balance").asLong()).isEqualTo(1_363);
        assertThat(second.body().required("next").isNull()).isTrue();
    }

    @Test
    void aWaitingSetAnswersRetryAndHoldsUpNoOther() {
        node.open("w", "w@far");
        node.setWaiting("far", true);
        try {
            String far = transfer("w", "bank@far", "w@far", 1);
            assertThat(node.post(far).status()).isEqualTo(503);
            assertThat(node.get("/v1/accounts/w@far").status()).isEqualTo(503);
            assertThat(node.post(List.of(far, transfer("w", "bank", "w", 1)).toString())
                            .body()
                            .findValuesAsText("status"))
                    .containsExactly("retry", "accepted");
        } finally {
            node.setWaiting("far", false);
        }
    }

    @Test
    void aWriterThatHangsAnswersRetry() throws Exception {
        Command command = node.books
                .commandReader()
                .read(CommandJson.parse(transfer("hang", "bank", "x", 1).getBytes(UTF_8))
                        .commands()
                        .get(0));
        Router hasty = node.router(Duration.ofMillis(100));
        List<Reply> replies = node.database.call(connection -> {
            connection.setAutoCommit(false);
            try (Statement lock = connection.createStatement()) {
                lock.execute("lock table ledger.log in exclusive mode");
                return hasty.send(Caller.system("local"), List.of(command)).join();
            }
        });
        assertThat(replies).extracting(Reply::status).containsExactly(Status.RETRY);
        assertThat(node.post(transfer("hang", "bank", "x", 1)).text("duplicate"))
                .isEqualTo("true");
    }

    @Test
    void pathsAreMatchedAsTheyWereSent() throws IOException {
        assertThat(statusOf("GET /v1/status", "")).isEqualTo(200);
        assertThat(statusOf("HEAD /v1/status", "")).isEqualTo(200);
        assertThat(statusOf("GET /v1/status/", "")).isEqualTo(404);
        assertThat(statusOf("GET /v1/x/../status", "")).isEqualTo(404);
        assertThat(statusOf("OPTIONS *", "")).isEqualTo(404);
        assertThat(statusOf("GET /v1/accounts/%zz", "")).isEqualTo(400);
        assertThat(statusOf("DELETE /v1/status", "")).isEqualTo(405);
    }

    private int statusOf(String call, String headers) throws IOException {
        try (Socket socket = request(call, headers)) {
            return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
        }
    }

    private Socket request(String call, String headers) throws IOException {
        Socket socket = new Socket(node.uri("").getHost(), node.port.port());
        socket.setSoTimeout(60_000);
        socket.getOutputStream()
                .write((call + " HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer " + TestNode.ADMIN + "\r\n" + headers
                                + "\r\n")
                        .getBytes(UTF_8));
        return socket;
    }
}
