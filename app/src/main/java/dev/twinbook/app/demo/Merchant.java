package dev.twinbook.app.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.saga.notify.WebhookSigner;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A seller's own server, which takes notifications whose signature is right. */
final class Merchant implements AutoCloseable {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Set<String> confirmed = ConcurrentHashMap.newKeySet();
    private final WebhookSigner signer;

    Merchant(HttpCalls api, String payee) throws IOException {
        String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/hooks";
        JsonNode added = api.postJson("/v1/endpoints", Map.of("payee", payee, "url", url))
                .orFail();
        signer = new WebhookSigner(List.of(added.path("secret").asText()));
        server.createContext("/hooks", this::receive);
        server.start();
    }

    private void receive(HttpExchange call) throws IOException {
        try (call) {
            byte[] body = call.getRequestBody().readAllBytes();
            var headers = call.getRequestHeaders();
            Instant sent = Instant.ofEpochSecond(Long.parseLong(headers.getFirst("webhook-timestamp")));
            boolean signed =
                    signer.headers(String.valueOf(headers.getFirst("webhook-id")), body, sent).entrySet().stream()
                            .allMatch(expected -> expected.getValue().equals(headers.getFirst(expected.getKey())));
            JsonNode message = Json.MAPPER.readTree(body);
            if (signed && message.path("type").asText().equals("order.confirmed")) {
                confirmed.add(message.path("data").path("order").asText());
            }
            call.sendResponseHeaders(signed ? 204 : 401, -1);
        }
    }

    /** How many orders it has heard to be confirmed. */
    int confirmed() {
        return confirmed.size();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
