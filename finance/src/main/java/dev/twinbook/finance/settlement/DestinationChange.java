package dev.twinbook.finance.settlement;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a user gives for one merchant, as text. What is null stays as it is, and an empty term is removed.
 *
 * @param line its place in a file, for messages
 * @param minimum in minor units, or in major units if it has a decimal point
 */
public record DestinationChange(
        @Nullable Integer line,
        String account,
        @Nullable String channel,
        @Nullable String destination,
        @Nullable String name,
        @Nullable String reserve,
        @Nullable String delay,
        @Nullable String minimum) {
    private static final Pattern NO_TERM = Pattern.compile("|none|0+(\\.0+)?%?|P0D|PT0S", Pattern.CASE_INSENSITIVE);

    public static DestinationChange of(String account, String channel, String destination) {
        return new DestinationChange(null, account, channel, destination, null, null, null, null);
    }

    /** @throws IllegalArgumentException if a term cannot be read, or a new merchant lacks its destination */
    Destination applyTo(@Nullable Destination stored, String fullName, int scale) {
        Destination was = stored;
        if (was == null) {
            if (channel == null || destination == null) {
                throw new IllegalArgumentException(
                        fullName + " has no destination yet; give both a channel and a destination");
            }
            was = new Destination(fullName, channel, destination);
        }
        Long least = term(minimum, was.minimum(), text -> minorUnits(text, scale));
        Destination next = new Destination(
                fullName,
                requireNonNullElse(channel, was.channel()),
                requireNonNullElse(destination, was.destination()),
                name == null ? was.name() : name.isBlank() ? null : name,
                term(reserve, was.reserve(), text -> text),
                term(delay, was.delay(), text -> text),
                least,
                least == null ? null : scale);
        SettlementTerms.of(next);
        return next;
    }

    private static <T> @Nullable T term(@Nullable String given, @Nullable T stored, Function<String, T> reader) {
        if (given == null) {
            return stored;
        }
        return NO_TERM.matcher(given.strip()).matches() ? null : reader.apply(given.strip());
    }

    private static long minorUnits(String text, int scale) {
        String problem = "minimum must be an amount in the account's currency, such as 25.00";
        if (!text.matches("\\d{1,19}(\\.\\d{1,19})?")) {
            throw new IllegalArgumentException(problem);
        }
        try {
            return new BigDecimal(text)
                    .movePointRight(text.contains(".") ? scale : 0)
                    .longValueExact();
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException(problem, e);
        }
    }
}
