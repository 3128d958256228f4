import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * A bank channel's adapter. Replace {@link #pay} and {@link #find} with calls to your bank.
 *
 * <p>{@code CHANNEL_SECRET=... java -cp 'TWINBOOK/lib/*' Adapter.java PORT FOLDER}
 */
public record Adapter(String secret, Path folder) {
    static final ObjectMapper JSON = new ObjectMapper();

    public static void main(String[] arguments) throws IOException {
        Adapter adapter = new Adapter(System.getenv("CHANNEL_SECRET"), Files.createDirectories(Path.of(arguments[1])));
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[0]));
        HttpServer server = HttpServer.create(address, 0);
        server.createContext("/", adapter::serve);
        server.start();
        System.out.println("ready");
    }

    void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String operation = exchange.getRequestURI().getPath().substring(1);
            byte[] body = exchange.getRequestBody().readNBytes(65_536);
            if (!isSigned(operation, body, exchange.getRequestHeaders().getFirst("Twinbook-Signature"))) {
                exchange.sendResponseHeaders(401, -1);
                return;
            }
            // An answer is the request, with a status.
            ObjectNode message = (ObjectNode) JSON.readTree(body);
            byte[] answer = JSON.writeValueAsBytes(
                    switch (operation) {
                        case "probe" -> message.put("status", "ok");
                        case "query" -> find(message);
                        default -> pay(message);
                    });
            long now = Instant.now().getEpochSecond();
            exchange.getResponseHeaders().set("Twinbook-Signature", sign("answer", now, answer));
            exchange.sendResponseHeaders(200, answer.length);
            exchange.getResponseBody().write(answer);
        }
    }

    /** An id is paid at most once, and keeps its answer. This stand-in for a bank declines more than 1,000.00. */
    ObjectNode pay(ObjectNode request) throws IOException {
        if (!Files.exists(fileOf(request))) {
            request.put("status", request.get("amount").asLong() <= 100_000 ? "succeeded" : "failed");
            Path draft = Files.writeString(folder.resolve("draft"), request.toString());
            Files.move(draft, fileOf(request), StandardCopyOption.ATOMIC_MOVE);
        }
        return find(request);
    }

    ObjectNode find(ObjectNode request) throws IOException {
        Path file = fileOf(request);
        return Files.exists(file) ? (ObjectNode) JSON.readTree(file.toFile()) : request.put("status", "not_found");
    }

    Path fileOf(ObjectNode request) {
        return folder.resolve(request.get("id").asText().replaceAll("[^0-9a-f]", "") + ".json");
    }

    boolean isSigned(String purpose, byte[] body, String header) {
        if (header == null || !header.matches("t=\\d{1,12},v1=.*")) {
            return false;
        }
        long time = Long.parseLong(header.substring(2, header.indexOf(',')));
        return Math.abs(Instant.now().getEpochSecond() - time) <= 300
                && MessageDigest.isEqual(sign(purpose, time, body).getBytes(UTF_8), header.getBytes(UTF_8));
    }

    String sign(String purpose, long time, byte[] body) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
            mac.update((purpose + "." + time + ".").getBytes(UTF_8));
            return "t=" + time + ",v1=" + HexFormat.of().formatHex(mac.doFinal(body));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
