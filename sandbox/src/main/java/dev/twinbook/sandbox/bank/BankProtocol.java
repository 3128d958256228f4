package dev.twinbook.sandbox.bank;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The bank's end of the channel protocol. It shares no code with the product's end, so each checks the other. */
public record BankProtocol(String secret) {
    public static final String SIGNATURE = "Twinbook-Signature";

    private static final int LARGEST_BODY = 1 << 16;
    private static final long TOLERANCE_SECONDS = 300;

    public String sign(String purpose, byte[] body) {
        return sign(purpose, body, Instant.now().getEpochSecond());
    }

    public String sign(String purpose, byte[] body, long second) {
        try {
            Mac hmac = Mac.getInstance("HmacSHA256");
            hmac.init(new SecretKeySpec(secret.getBytes(UTF_8), hmac.getAlgorithm()));
            hmac.update("%s.%s.".formatted(purpose, second).getBytes(UTF_8));
            return "t=%s,v1=%s".formatted(second, HexFormat.of().formatHex(hmac.doFinal(body)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    boolean isSigned(String purpose, byte[] body, @Nullable String header) {
        if (header == null || !header.matches("t=\\d{1,12},.*")) {
            return false;
        }
        long second = Long.parseLong(header.substring(2, header.indexOf(',')));
        return Math.abs(Instant.now().getEpochSecond() - second) <= TOLERANCE_SECONDS
                && same(sign(purpose, body, second), header);
    }

    static boolean same(String secret, @Nullable String given) {
        return given != null && MessageDigest.isEqual(secret.getBytes(UTF_8), given.getBytes(UTF_8));
    }

    static byte[] body(HttpExchange exchange) throws IOException {
        return exchange.getRequestBody().readNBytes(LARGEST_BODY);
    }

    static void reply(HttpExchange exchange, int status, String type, String text) throws IOException {
        try (exchange) {
            byte[] bytes = text.getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", type);
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    @Override
    public String toString() {
        return "***";
    }
}
