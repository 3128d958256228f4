package dev.twinbook.finance.report;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Whole days in a zone, both ends included.
 *
 * @param from null for all days up to the last
 * @param to null for all days from the first
 */
public record Days(@Nullable LocalDate from, @Nullable LocalDate to, ZoneId zone) {
    public Days {
        if (from != null && to != null && from.isAfter(to)) {
            throw new IllegalArgumentException("from must not be after to");
        }
    }

    public static Days of(LocalDate day, ZoneId zone) {
        return new Days(day, day, zone);
    }

    public static Days of(YearMonth month, ZoneId zone) {
        return new Days(month.atDay(1), month.atEndOfMonth(), zone);
    }

    public static YearMonth month(String text) {
        try {
            return YearMonth.from(date("month", text + "-01"));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("month must be a month such as 2026-01", e);
        }
    }

    /** @throws IllegalArgumentException naming the parameter */
    public static Days parse(@Nullable String day, @Nullable String from, @Nullable String to, ZoneId zone) {
        if (day == null) {
            return new Days(from == null ? null : date("from", from), to == null ? null : date("to", to), zone);
        }
        if (from != null || to != null) {
            throw new IllegalArgumentException("give either day, or from and to");
        }
        return of(date("day", day), zone);
    }

    public static LocalDate date(String parameter, @Nullable String text) {
        String rule = parameter + " must be a date such as 2026-01-31";
        if (text == null || text.length() != "2026-01-31".length()) {
            throw new IllegalArgumentException(rule);
        }
        try {
            return LocalDate.parse(text);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(rule, e);
        }
    }

    public static ZoneId zone(@Nullable String text, ZoneId defaultValue) {
        try {
            return text == null ? defaultValue : ZoneId.of(text);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("zone must be a time zone such as Asia/Shanghai, UTC or +08:00", e);
        }
    }

    /** The first moment of the first day. */
    public Optional<Instant> start() {
        return Optional.ofNullable(from).map(day -> day.atStartOfDay(zone).toInstant());
    }

    /** The first moment after the last day. */
    public Optional<Instant> end() {
        return Optional.ofNullable(to)
                .map(day -> day.plusDays(1).atStartOfDay(zone).toInstant());
    }
}
