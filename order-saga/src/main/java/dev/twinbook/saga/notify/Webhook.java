package dev.twinbook.saga.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.schemas.Sha256;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;

/** An endpoint of a payee, as the control Set stores it. A removed one stays, without its URL and secret. */
public record Webhook(String id, String payee, String url, String secret, Instant createdAt) {
    private static final String SECRET_PREFIX = "whsec_";
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int ID_BYTES = 8;
    private static final int SECRET_BYTES = 32;

    static Webhook create(String payee, URI url) {
        String id = "ep_" + HexFormat.of().formatHex(random(ID_BYTES));
        String secret = SECRET_PREFIX + Base64.getEncoder().encodeToString(random(SECRET_BYTES));
        return new Webhook(id, payee, url.toString(), secret, Instant.ofEpochMilli(System.currentTimeMillis()));
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    boolean live() {
        return !secret.isEmpty();
    }

    Webhook asRemoved() {
        return new Webhook(id, payee, "", "", createdAt);
    }

    /** The Standard Webhooks headers of one try. */
    public Map<String, String> headers(String messageId, byte[] body, Instant now) {
        String timestamp = Long.toString(now.getEpochSecond());
        byte[] key = Base64.getDecoder().decode(secret.substring(SECRET_PREFIX.length()));
        byte[] head = (messageId + "." + timestamp + ".").getBytes(UTF_8);
        String signature = "v1," + Base64.getEncoder().encodeToString(Sha256.hmac(key, head, body));
        return Map.of("webhook-id", messageId, "webhook-timestamp", timestamp, "webhook-signature", signature);
    }

    @Override
    public String toString() {
        return id;
    }
}
