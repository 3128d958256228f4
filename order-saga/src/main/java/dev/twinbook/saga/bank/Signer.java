package dev.twinbook.saga.bank;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Signs a channel's messages. The purpose is signed too, so that a charge cannot be passed off as a payout or an answer. */
final class Signer {
    private static final String ALGORITHM = "HmacSHA256";
    private static final Duration TOLERANCE = Duration.ofMinutes(5);
    private static final Pattern FORM = Pattern.compile("t=(\\d{1,12}),v1=[0-9a-f]{64}");

    private final SecretKeySpec key;

    Signer(String secret) {
        key = new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM);
    }

    String sign(String purpose, byte[] body, Instant time) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            mac.update((purpose + "." + time.getEpochSecond() + ".").getBytes(UTF_8));
            return "t=" + time.getEpochSecond() + ",v1=" + HexFormat.of().formatHex(mac.doFinal(body));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java runtime has " + ALGORITHM, e);
        }
    }

    boolean verifies(String purpose, byte[] body, @Nullable String signature) {
        if (signature == null) {
            return false;
        }
        Matcher form = FORM.matcher(signature);
        if (!form.matches()) {
            return false;
        }
        Instant time = Instant.ofEpochSecond(Long.parseLong(form.group(1)));
        return Duration.between(time, Instant.now()).abs().compareTo(TOLERANCE) <= 0
                && MessageDigest.isEqual(sign(purpose, body, time).getBytes(UTF_8), signature.getBytes(UTF_8));
    }
}
