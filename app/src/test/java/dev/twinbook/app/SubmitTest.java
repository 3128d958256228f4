package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.onSandbox;
import static dev.twinbook.app.Twinbook.open;
import static dev.twinbook.app.Twinbook.submit;
import static dev.twinbook.app.Twinbook.transfer;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.twinbook.app.Twinbook.Result;
import dev.twinbook.app.client.FileSubmission;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.schemas.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SubmitTest {
    @Test
    void linesAreSentWhileOverAThousandEarlierOnesArePending() throws IOException {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        HttpServer node = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        node.createContext("/", call -> {
            JsonNode commands = Json.MAPPER.readTree(call.getRequestBody());
            List<String> ids = commands.findValuesAsText("id");
            seen.addAll(ids);
            String status = seen.size() < 3_500 ? "pending" : "accepted";
            call.getResponseHeaders().set("Content-Type", "application/json");
            call.sendResponseHeaders(200, 0);
            Json.MAPPER.writeValue(
                    call.getResponseBody(),
                    ids.stream().map(id -> Map.of("id", id, "status", status)).toList());
            call.close();
        });
        node.start();
        List<String> ids = IntStream.range(0, 3_500).mapToObj(i -> "out-" + i).toList();
        String lines = ids.stream()
                .map(id -> "{\"id\":\"" + id + "\",\"type\":\"payout\",\"account\":\"a\"}\r\n")
                .collect(Collectors.joining());
        List<String> replied = new ArrayList<>();
        try {
            HttpCalls api = new HttpCalls(
                    List.of("http://127.0.0.1:" + node.getAddress().getPort()), "token");
            new FileSubmission(api, Duration.ofSeconds(30))
                    .run(
                            new ByteArrayInputStream(lines.getBytes(StandardCharsets.UTF_8)),
                            replies -> replies.forEach(
                                    reply -> replied.add(reply.path("id").asText())));
        } finally {
            node.stop(0);
        }
        assertThat(replied).isEqualTo(ids);
    }

    @Test
    void aMalformedLineIsNamedAndItsNeighboursGoOn() {
        Result result = submit(
                "\uFEFF" + open("bank", true) + "\r",
                "\r",
                open("张三", false) + "\r",
                "{\"id\":\"torn\",\"type\":",
                transfer("fraction", "bank", "张三", "1.0"),
                transfer("twice", "bank", "张三", "1,\"amount\":2"),
                transfer("one", "bank", "张三", 1) + "," + transfer("two", "bank", "张三", 1),
                "[" + transfer("listed", "bank", "张三", 1) + "]",
                transfer("deep", "bank", "张三", "[".repeat(100) + "]".repeat(100)),
                "  \t",
                transfer("large", "bank", "张三", 9007199254740993L));

        assertThat(result.exitCode()).isEqualTo(Failure.FOUND);
        assertThat(result.each("id"))
                .containsExactly("open-bank", "open-张三", "torn", "fraction", "twice", "one", "null", "deep", "large");
        assertThat(result.each("reason").subList(2, 8)).containsOnly("invalid");
        for (int line = 4; line <= 9; line++) {
            assertThat(result.each("message").get(line - 2)).startsWith("line " + line + ": ");
        }
        assertThat(result.each("message").get(3)).contains("amount");
        assertThat(Twinbook.balance("张三")).isEqualTo(9007199254740993L);
        assertThat(onSandbox("account", "张三").out()).containsPattern("balance +90071992547409.93\n");
    }

    @Test
    void aLineWaitsForTheBankOrTheSetThatItBuildsOn() {
        String about = "{\"id\":\"turn-%d\",\"type\":\"%s_order\",\"order\":\"turn\"%s}";
        submit(
                        open("turn-shop", false),
                        open("turn-far@local-2", false),
                        about.formatted(1, "create", ",\"payee\":\"turn-shop\",\"amount\":9,\"currency\":\"USD\""),
                        about.formatted(2, "pay", ",\"channel\":\"sandbox\""),
                        about.formatted(3, "refund", ",\"amount\":1"),
                        about.formatted(4, "refund", ",\"amount\":1"),
                        transfer("turn-there", "turn-shop", "turn-far@local-2", 7),
                        transfer("turn-back", "turn-far@local-2", "turn-shop", 5))
                .succeeded();

        assertThat(Twinbook.balance("turn-shop")).isEqualTo(5);
    }

    @Test
    void otherFormatsAreRefusedWholeByName() throws IOException {
        Path utf16 = Files.writeString(Twinbook.scratchFile(""), open("never", false), StandardCharsets.UTF_16);
        Result wide = onSandbox("submit", utf16.toString());
        Result array = submit("[", open("never", false), "]");

        assertThat(wide.exitCode()).isEqualTo(Failure.USAGE);
        assertThat(wide.err()).contains("UTF-16");
        assertThat(array.exitCode()).isEqualTo(Failure.USAGE);
        assertThat(array.err()).contains("JSON array");
        assertThat(onSandbox("account", "never").exitCode()).isEqualTo(Failure.FOUND);
    }

    @Test
    void anOrderIsFoundByFolderByUrlAndByConfiguration() throws Exception {
        submit(open("shop@local-2", false), """
                {"id":"o","type":"create_order","order":"o@local-2","payee":"shop@local-2","amount":5,"currency":"USD"}\
                """).succeeded();
        String url = "--url=" + Twinbook.up().http(null).get(0);
        String config = "--config=" + Twinbook.DIR.resolve("sandbox.yaml");

        Result byFolder = onSandbox("order", "o@local-2", "--json").succeeded();
        assertThat(byFolder.each("state")).containsExactly("created");
        assertThat(Twinbook.run("order", "o@local-2", "--json", config)).isEqualTo(byFolder);
        assertThat(Twinbook.spawn(Map.of("TWINBOOK_TOKEN", Twinbook.up().token()), "order", "o@local-2", "--json", url)
                        .out())
                .isEqualTo(byFolder.out());
        assertThat(Twinbook.spawn(Map.of("TWINBOOK_TOKEN", "wrong"), "status", url)
                        .exitCode())
                .isEqualTo(Failure.USAGE);
        assertThat(onSandbox("status").succeeded().out()).contains("local-2");
    }
}
