package dev.twinbook.ledger.command;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads ISO 8601 durations. Java's own parser takes signs, and refuses weeks, {@code PT0.5H} and {@code P0Y0M1D}. */
public final class Durations {
    private static final Pattern FORM = Pattern.compile(
            "P(?:0Y)?(?:0M)?(?:#W)?(?:#D)?(?:T(?=.)(?:#H)?(?:#M)?(?:#S)?)?"
                    .replace("#", "(\\d{1,20}(?:[.,]\\d{1,20})?)"),
            Pattern.CASE_INSENSITIVE);
    private static final List<Duration> UNITS = List.of(
            Duration.ofDays(7), Duration.ofDays(1), Duration.ofHours(1), Duration.ofMinutes(1), Duration.ofSeconds(1));
    private static final BigDecimal MAX_MILLIS =
            BigDecimal.valueOf(Duration.ofDays(36_525).toMillis());

    private Durations() {}

    public static Duration parse(String field, String text) throws InvalidException {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new InvalidException(
                    field, "must be an ISO 8601 duration without months or years, such as PT15M or P7D");
        }
        BigDecimal millis = BigDecimal.ZERO;
        for (int i = 0; i < UNITS.size(); i++) {
            String count = parts.group(i + 1);
            if (count != null) {
                BigDecimal unit = BigDecimal.valueOf(UNITS.get(i).toMillis());
                millis = millis.add(new BigDecimal(count.replace(',', '.')).multiply(unit));
            }
        }
        if (millis.signum() == 0
                || millis.compareTo(MAX_MILLIS) > 0
                || millis.stripTrailingZeros().scale() > 0) {
            throw new InvalidException(
                    field, "must be a whole number of milliseconds, above zero and at most 100 years");
        }
        return Duration.ofMillis(millis.longValueExact());
    }
}
