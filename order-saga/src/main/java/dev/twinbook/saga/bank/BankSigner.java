package dev.twinbook.saga.bank;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.schemas.Sha256;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Signs a channel's messages. The purpose is signed too, so that a charge cannot be passed off as a payout or an answer. */
final class BankSigner {
    private static final Duration TOLERANCE = Duration.ofMinutes(5);
    private static final Pattern FORM = Pattern.compile("t=(\\d{1,12}),v1=[0-9a-f]{64}");

    private final byte[] key;

    BankSigner(String secret) {
        key = secret.getBytes(UTF_8);
    }

    String sign(String purpose, byte[] body, Instant time) {
        byte[] head = (purpose + "." + time.getEpochSecond() + ".").getBytes(UTF_8);
        return "t=" + time.getEpochSecond() + ",v1=" + HexFormat.of().formatHex(Sha256.hmac(key, head, body));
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
