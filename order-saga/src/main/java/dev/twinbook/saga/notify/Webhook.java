package dev.twinbook.saga.notify;

import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.NotifiedPrefixes;
import dev.twinbook.runtime.time.LedgerClock;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An endpoint of a payee, as the control Set stores it. A removed one stays, without its URL and secrets.
 *
 * @param payee an account, or a prefix as {@link NotifiedPrefixes#payee} spells it
 * @param secret in the stored form of {@link SecretCipher}
 * @param previous null until a rotation, so that a node of 0.1.0 can read the record
 * @param maxInFlight null for the default
 */
public record Webhook(
        String id,
        String payee,
        String url,
        String secret,
        Instant createdAt,
        @Nullable List<Previous> previous,
        @Nullable Integer maxInFlight) {
    /** A secret that was rotated, and signs beside the new one until a time. */
    public record Previous(String secret, Instant until) {}

    private static final int DEFAULT_MAX_IN_FLIGHT = 1_000;
    private static final SecureRandom RANDOM = new SecureRandom();

    static Webhook create(String payee, URI url, String secret, SecretCipher cipher, @Nullable Integer maxInFlight) {
        String id = "ep_" + HexFormat.of().toHexDigits(RANDOM.nextLong());
        Instant now = LedgerClock.nowInMillis();
        return new Webhook(id, payee, url.toString(), cipher.encrypt(id, secret), now, null, maxInFlight);
    }

    /** Null for the endpoint of one account. */
    public @Nullable String prefix() {
        return NotifiedPrefixes.prefixOf(payee);
    }

    /** Null if it covers every Set. */
    public @Nullable String onlySet() {
        return payee.contains("@") ? Names.setOf(payee) : null;
    }

    public boolean covers(String account) {
        String prefix = prefix();
        return prefix == null
                ? payee.equals(account)
                : NotifiedPrefixes.covers(prefix, account) && reaches(Names.setOf(account));
    }

    public boolean reaches(String set) {
        return onlySet() == null ? !set.equals(Names.CONTROL_SET) : set.equals(onlySet());
    }

    public int callsAtOnce() {
        return maxInFlight == null ? DEFAULT_MAX_IN_FLIGHT : maxInFlight;
    }

    boolean live() {
        return !secret.isEmpty();
    }

    Webhook asRemoved() {
        return new Webhook(id, payee, "", "", createdAt, null, null);
    }

    List<Previous> previousAt(Instant time) {
        return previous == null
                ? List.of()
                : previous.stream().filter(old -> old.until().isAfter(time)).toList();
    }

    /** All earlier secrets are kept, since the merchant may never have got the latest. None signs after {@code until}. */
    Webhook rotated(String newSecret, Instant now, Instant until) {
        List<Previous> kept = Stream.concat(Stream.of(new Previous(secret, until)), previousAt(now).stream())
                .map(old -> new Previous(old.secret(), Collections.min(List.of(old.until(), until))))
                .filter(old -> old.until().isAfter(now))
                .toList();
        return new Webhook(id, payee, url, newSecret, createdAt, kept, maxInFlight);
    }

    Webhook withEachSecret(UnaryOperator<String> change) {
        List<Previous> changed = previous == null
                ? null
                : previous.stream()
                        .map(old -> new Previous(change.apply(old.secret()), old.until()))
                        .toList();
        return new Webhook(id, payee, url, change.apply(secret), createdAt, changed, maxInFlight);
    }

    @Override
    public String toString() {
        return id;
    }
}
