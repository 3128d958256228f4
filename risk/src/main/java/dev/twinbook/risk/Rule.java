package dev.twinbook.risk;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.json.Json;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pattern to look for in each account's payments, as the configuration gives it.
 *
 * @param amount in minor units of the currency
 * @param accounts prefixes of the accounts to watch; empty for all
 * @param except prefixes of accounts to leave out
 */
public record Rule(
        String name,
        Rule.Kind kind,
        Duration window,
        @Nullable Integer count,
        @Nullable Long amount,
        @Nullable String currency,
        @Nullable Integer percent,
        Rule.@Nullable Direction direction,
        List<String> accounts,
        List<String> except,
        @Nullable Boolean freeze) {

    public enum Kind {
        VELOCITY,
        JUST_UNDER,
        MANY_PAYERS,
        IN_AND_OUT
    }

    public enum Direction {
        IN,
        OUT,
        BOTH
    }

    private static final int MAX_COUNT = 1_000;
    private static final int DEFAULT_PERCENT = 90;
    private static final Duration MAX_WINDOW = Duration.ofDays(366);

    public Rule {
        require(TextChecks.isName(name), "name must be 1 to 128 letters, digits or _ - . :");
        require(
                window.toMillis() > 0 && window.compareTo(MAX_WINDOW) <= 0,
                "window must be above zero, and at most P366D");
        require(count == null || (count >= 1 && count <= MAX_COUNT), "count must be from 1 to " + MAX_COUNT);
        require(amount == null || amount > 0, "amount must be above zero");
        require(percent == null || (percent >= 1 && percent <= 100), "percent must be from 1 to 100");
        require(amount == null || currency != null, "currency is needed with amount");
        String here = " in a rule of the kind " + EnumNames.of(kind);
        boolean counts = kind == Kind.JUST_UNDER || kind == Kind.MANY_PAYERS;
        boolean shares = kind == Kind.JUST_UNDER || kind == Kind.IN_AND_OUT;
        require(kind != Kind.VELOCITY || count != null || amount != null, "count or amount is needed" + here);
        require(!counts || count != null, "count is needed" + here);
        require(!shares || amount != null, "amount is needed" + here);
        require(kind != Kind.IN_AND_OUT || count == null, "count has no meaning" + here);
        require(kind != Kind.MANY_PAYERS || amount == null, "amount has no meaning" + here);
        require(shares || percent == null, "percent has no meaning" + here);
        require(
                direction == null || kind == Kind.VELOCITY || kind == Kind.JUST_UNDER,
                "direction has no meaning" + here);
    }

    private static void require(boolean fine, String problem) {
        if (!fine) {
            throw new IllegalArgumentException(problem);
        }
    }

    /** It changes with any of the rule's settings. */
    String fingerprint() {
        return Alert.shortHash(Json.write(this));
    }

    boolean concerns(Movement movement) {
        String account = movement.account();
        return (currency == null || currency.equals(movement.currency()))
                && (accounts.isEmpty() || accounts.stream().anyMatch(account::startsWith))
                && except.stream().noneMatch(account::startsWith)
                && covers(movement.amount() > 0 ? Direction.IN : Direction.OUT)
                && (kind != Kind.JUST_UNDER || isJustUnder(Math.abs(movement.amount())));
    }

    private boolean covers(Direction way) {
        Direction defaultDirection = switch (kind) {
            case VELOCITY -> Direction.OUT;
            case MANY_PAYERS -> Direction.IN;
            case JUST_UNDER, IN_AND_OUT -> Direction.BOTH;
        };
        Direction wanted = direction == null ? defaultDirection : direction;
        return wanted == Direction.BOTH || wanted == way;
    }

    private boolean isJustUnder(long size) {
        return size < requireNonNull(amount) && reachesShare(size, amount);
    }

    boolean reachesShare(long part, long whole) {
        BigInteger share = BigInteger.valueOf(percent == null ? DEFAULT_PERCENT : percent);
        return BigInteger.valueOf(part)
                        .multiply(BigInteger.valueOf(100))
                        .compareTo(BigInteger.valueOf(whole).multiply(share))
                >= 0;
    }
}
