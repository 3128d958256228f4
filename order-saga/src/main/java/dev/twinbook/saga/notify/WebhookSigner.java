package dev.twinbook.saga.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.twinbook.schemas.Sha256;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** Signs a notification as Standard Webhooks prescribes, once with each secret. */
public final class WebhookSigner {
    private static final String SECRET_PREFIX = "whsec_";
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int SECRET_BYTES = 32;

    private final List<String> secrets;

    public WebhookSigner(List<String> secrets) {
        this.secrets = secrets;
    }

    static String newSecret() {
        byte[] key = new byte[SECRET_BYTES];
        RANDOM.nextBytes(key);
        return SECRET_PREFIX + Base64.getEncoder().encodeToString(key);
    }

    /** The headers of one try. */
    public Map<String, String> headers(String messageId, byte[] body, Instant now) {
        String timestamp = Long.toString(now.getEpochSecond());
        byte[] head = (messageId + "." + timestamp + ".").getBytes(UTF_8);
        String signatures = secrets.stream()
                .map(secret -> Base64.getDecoder().decode(secret.substring(SECRET_PREFIX.length())))
                .map(key -> "v1," + Base64.getEncoder().encodeToString(Sha256.hmac(key, head, body)))
                .collect(joining(" "));
        return Map.of("webhook-id", messageId, "webhook-timestamp", timestamp, "webhook-signature", signatures);
    }
}
