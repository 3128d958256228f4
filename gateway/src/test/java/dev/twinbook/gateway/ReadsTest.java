package dev.twinbook.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.gateway.TestNode.Response;
import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.json.Json;
import io.micrometer.core.instrument.Counter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Documents and the cashier call, on a node whose Redis is down. */
@Tag("slow")
class ReadsTest {
    private final TestNode node = TestNode.shared();

    private String put(String document, String content) {
        Response reply = node.post(Json.write(Map.of(
                "id",
                UUID.randomUUID(),
                "type",
                "put_document",
                "document",
                document,
                "content",
                content,
                "content_type",
                "text/html")));
        assertThat(reply.text("status")).isEqualTo("accepted");
        return reply.text("seq");
    }

    private HttpResponse<byte[]> get(String path, String header, String value)
            throws IOException, InterruptedException {
        return HttpClient.newHttpClient()
                .send(
                        node.request(TestNode.ADMIN, "/v1/documents/" + path)
                                .header(header, value)
                                .build(),
                        HttpResponse.BodyHandlers.ofByteArray());
    }

    @Test
    void aDocumentComesRawWithItsVersionAndCannotRun() throws IOException, InterruptedException {
        String page = "<script>alert('收据 🧾')</script>\r\n".repeat(1_000);
        put("page", "old");
        String seq = put("page", page);
        for (String path : List.of("page", "page@local?read=cached&min_seq=" + seq)) {
            HttpResponse<byte[]> plain = get(path, "Accept-Encoding", "gzip;q=0");
            assertThat(plain.body()).isEqualTo(page.getBytes(UTF_8));
            assertThat(plain.headers().map())
                    .containsEntry("document-version", List.of("2"))
                    .containsEntry("content-type", List.of("text/html"))
                    .containsEntry("x-content-type-options", List.of("nosniff"));
            assertThat(plain.headers().firstValue("content-security-policy").orElseThrow())
                    .startsWith("sandbox; default-src 'none'");
            byte[] packed = get(path, "Accept-Encoding", "br, gzip").body();
            assertThat(new GZIPInputStream(new ByteArrayInputStream(packed)).readAllBytes())
                    .isEqualTo(plain.body());
            String tag = plain.headers().firstValue("etag").orElseThrow();
            assertThat(get(path, "If-None-Match", "\"1\", W/" + tag).statusCode())
                    .isEqualTo(304);
            assertThat(get(path, "If-None-Match", "\"1\"").statusCode()).isEqualTo(200);
        }
        assertThat(node.get("/v1/documents/none?read=cached").status()).isEqualTo(404);
        assertThat(node.get("/v1/documents/page?min_seq=soon").status()).isEqualTo(400);
        assertThat(node.call(TestNode.SHOP, "/v1/documents/page", null).status())
                .isEqualTo(403);
    }

    /** Two documents stand for the same version before and after a restore. */
    @Test
    void anETagConfirmsNoOtherContentOfTheSameVersion() throws IOException, InterruptedException {
        put("lost", "the terms before");
        put("restored", "the terms after");
        String lost = get("lost", "Accept", "*/*").headers().firstValue("etag").orElseThrow();

        assertThat(get("lost", "If-None-Match", lost).statusCode()).isEqualTo(304);
        assertThat(get("lost", "If-Match", lost).statusCode()).isEqualTo(200);
        for (String stale : List.of(lost, "\"1\"")) {
            assertThat(get("restored", "If-None-Match", stale).body())
                    .asString(UTF_8)
                    .isEqualTo("the terms after");
            assertThat(get("restored", "If-Match", stale).statusCode()).isEqualTo(412);
        }
    }

    @Test
    void theLargestDocumentFitsWhenEscapedAndIsLoadedOnceForAllItsReaders() {
        int letters = CommandLimits.DOCUMENT_BYTES / 2;
        assertThat(node.post("{\"id\":\"largest\",\"type\":\"put_document\",\"document\":\"largest@far\",\"content\":\""
                                + "\\u00e9".repeat(letters) + "\"}")
                        .status())
                .isEqualTo(200);
        Counter loads = node.meters.counter("twinbook.documents.loads", "from", "log");
        double before = loads.count();
        String content = "é".repeat(letters);
        assertThat(Stream.generate(() -> node.send(
                                        node.request(TestNode.READER, "/v1/documents/largest@far?read=cached"))
                                .thenApply(response -> response.raw().body().equals(content)))
                        .limit(4)
                        .toList())
                .allMatch(CompletableFuture::join);
        assertThat(loads.count()).isEqualTo(before + 1);
    }

    @Test
    void earlierVersionsAndListsComeFromTheArchive() {
        Stream.of("shop:d_1", "shop:d_2", "shop:d_3", "shop:dx").forEach(name -> put(name, "one"));
        put("shop:d_1", "two");
        node.project();
        assertThat(node.get("/v1/documents/shop:d_1?version=1").raw().body()).isEqualTo("one");
        assertThat(node.get("/v1/documents/shop:d_1?version=3").status()).isEqualTo(404);
        Response first = node.call(TestNode.SHOP, "/v1/documents?prefix=shop:d_&limit=2", null);
        assertThat(first.body().findValuesAsText("version")).containsExactly("2", "1");
        Response rest = node.get("/v1/documents?prefix=shop:d_&cursor=" + first.text("next"));
        assertThat(rest.body().findValuesAsText("document")).containsExactly("shop:d_3@local");
        assertThat(rest.body().get("next").isNull()).isTrue();
        assertThat(node.call(TestNode.SHOP, "/v1/documents?prefix=sho", null).status())
                .isEqualTo(403);
    }

    @Test
    void theCashierShowsABalanceOnlyToThoseWhoMayReadIt() {
        node.open("shop:till", "buyer@far");
        node.post(TestNode.transfer("fund buyer", "bank@far", "buyer@far", 900));
        String order = """
            {"id":"%1$s","type":"create_order","order":"%1$s","payee":"shop:till","amount":250,"currency":"USD","payer":%2$s}""";
        node.post(order.formatted("named", "\"buyer@far\""));
        node.post(order.formatted("anyones", "null"));

        for (String path : List.of("named/cashier", "named/cashier?read=cached", "anyones/cashier?payer=buyer@far")) {
            JsonNode cashier = node.get("/v1/orders/" + path).body();
            assertThat(Stream.of("/order/amount", "/payee/account", "/payee/balance", "/payer/available", "/channels/0")
                            .map(field -> cashier.at(field).asText()))
                    .containsExactly("250", "shop:till@local", "", "900", "card");
        }
        assertThat(node.get("/v1/orders/anyones/cashier").body().has("payer")).isFalse();
        assertThat(node.call(TestNode.SHOP, "/v1/orders/named/cashier", null)
                        .body()
                        .get("payer")
                        .toString())
                .isEqualTo("{\"account\":\"buyer@far\"}");
        assertThat(node.call(TestNode.SHOP, "/v1/orders/anyones/cashier?payer=buyer@far", null)
                        .status())
                .isEqualTo(403);
        assertThat(node.get("/v1/orders/anyones/cashier?payer=nobody").status()).isEqualTo(404);
        assertThat(node.get("/v1/orders/named/cashier?payer=bank").status()).isEqualTo(422);
    }
}
