package dev.twinbook.projections.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.schemas.json.Json;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One page of an account's entries. Written out, it is the cursor, so a cursor keeps its filters.
 *
 * @param from inclusive
 * @param to exclusive
 * @param after the last entry of the page before
 */
public record EntryQuery(
        String account,
        @Nullable Instant from,
        @Nullable Instant to,
        int limit,
        boolean newestFirst,
        @Nullable Place after) {
    /** An entry's place in its account. No two entries of an account have the same version. */
    public record Place(Instant time, long version) {
        public Place {
            requireSane(time, "cursor");
        }
    }

    public static final int DEFAULT_LIMIT = 100;
    public static final int MAX_LIMIT = 10_000;

    private static final String LIMIT_RULE = "limit must be a whole number from 1 to " + MAX_LIMIT;
    private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("+10000-01-02T00:00:00Z");

    public EntryQuery {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw new IllegalArgumentException(LIMIT_RULE);
        }
        from = from == null ? null : requireSane(from, "from");
        to = to == null ? null : requireSane(to, "to");
    }

    /**
     * Reads a request's parameters. Beside a cursor the limit may change, and the filters may be repeated.
     *
     * @throws IllegalArgumentException naming the parameter that is wrong
     */
    public static EntryQuery parse(
            String account,
            @Nullable String from,
            @Nullable String to,
            @Nullable String limit,
            @Nullable String sort,
            @Nullable String cursor) {
        if (sort != null && !sort.equals("oldest") && !sort.equals("newest")) {
            throw new IllegalArgumentException("sort must be oldest or newest");
        }
        if (limit != null && !limit.matches("[0-9]{1,9}")) {
            throw new IllegalArgumentException(LIMIT_RULE);
        }
        EntryQuery asked = new EntryQuery(
                account,
                time(from, "from"),
                time(to, "to"),
                limit == null ? DEFAULT_LIMIT : Integer.parseInt(limit),
                "newest".equals(sort),
                null);
        if (cursor == null) {
            return asked;
        }
        EntryQuery kept = decode(cursor);
        if (!account.equals(kept.account)
                || (asked.from != null && !asked.from.equals(kept.from))
                || (asked.to != null && !asked.to.equals(kept.to))
                || (sort != null && asked.newestFirst != kept.newestFirst)) {
            throw new IllegalArgumentException("cursor belongs to a query with another account, from, to or sort");
        }
        return new EntryQuery(
                account, kept.from, kept.to, limit == null ? kept.limit : asked.limit, kept.newestFirst, kept.after);
    }

    String cursorAfter(Place last) {
        String json = Json.write(new EntryQuery(account, from, to, limit, newestFirst, last));
        return Base64.getUrlEncoder().withoutPadding().encodeToString(json.getBytes(UTF_8));
    }

    private static EntryQuery decode(String cursor) {
        try {
            return Optional.ofNullable(
                            Json.read(new String(Base64.getUrlDecoder().decode(cursor), UTF_8), EntryQuery.class))
                    .orElseThrow(IllegalArgumentException::new);
        } catch (IllegalArgumentException | UncheckedIOException e) {
            throw new IllegalArgumentException("cursor must be the 'next' of an earlier page", e);
        }
    }

    private static @Nullable Instant time(@Nullable String text, String parameter) {
        try {
            // A space may stand for the T, or for a plus sign that was not escaped in the URL.
            return text == null
                    ? null
                    : OffsetDateTime.parse(
                                    text.replaceFirst("(?<=^.{10}) ", "T").replace(' ', '+'))
                            .toInstant();
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(parameter + " must be a time such as 2026-01-31T09:00:00+08:00", e);
        }
    }

    /** Entries are timed in milliseconds, so rounding a bound up to one changes no answer, and PostgreSQL rounds nothing. */
    public static Instant requireSane(Instant time, String parameter) {
        if (time.isBefore(EARLIEST) || time.isAfter(LATEST)) {
            throw new IllegalArgumentException(parameter + " must be in the years 1 to 9999");
        }
        return time.plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS);
    }
}
