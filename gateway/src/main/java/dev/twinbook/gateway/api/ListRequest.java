package dev.twinbook.gateway.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.KnownSets;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.projections.query.Place;
import dev.twinbook.projections.sql.EntryQuery;
import dev.twinbook.projections.sql.Term;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.json.Json;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The filters and the page that a call for a list asks for. A cursor holds both, so it keeps its filters. */
final class ListRequest {
    /** @param after identifies the last item of the page before */
    private record Cursor(String list, Map<String, String> filters, int limit, List<String> after) {}

    private static final List<String> PAGING = List.of("limit", "cursor", "read");

    final int limit;
    private final String list;
    private final Map<String, String> filters = new TreeMap<>();
    private final List<String> after;

    ListRequest(Call call, String list, String... known) {
        this.list = list;
        filters.putAll(call.parametersAsSent());
        filters.keySet().removeAll(PAGING);
        String given = call.query("cursor");
        Cursor cursor = given == null ? null : decode(given);
        if (cursor != null) {
            if (!cursor.list().equals(list) || !cursor.filters().entrySet().containsAll(filters.entrySet())) {
                throw new Problem(400, "cursor belongs to another list, or to other filters");
            }
            filters.putAll(cursor.filters());
        }
        filters.forEach((name, value) -> check(name, value, List.of(known)));
        limit = cursor == null ? Paging.limit(call) : Paging.limit(call, cursor.limit());
        after = cursor == null ? List.of() : cursor.after();
    }

    private static void check(String name, String value, List<String> known) {
        boolean isMetadata = name.startsWith(Term.METADATA);
        if (!isMetadata && !known.contains(name)) {
            throw new Problem(
                    400, name + " is not a filter; this list takes " + String.join(", ", known) + " and metadata.KEY");
        }
        if ((name + value).indexOf('\0') >= 0) {
            throw new Problem(400, name.replace("\0", "") + " must not contain NUL");
        }
        // A program whose variable is empty must not take the whole list for its hits.
        if (value.isEmpty() && !isMetadata && !name.equals("prefix")) {
            throw new Problem(400, name + " must not be empty");
        }
    }

    private static Cursor decode(String text) {
        Cursor cursor;
        try {
            cursor = Json.read(new String(Base64.getUrlDecoder().decode(text), UTF_8), Cursor.class);
        } catch (IllegalArgumentException | UncheckedIOException e) {
            throw badCursor();
        }
        if (cursor == null
                || cursor.list() == null
                || cursor.filters() == null
                || cursor.after() == null
                || cursor.after().isEmpty()
                || cursor.limit() < 1
                || cursor.filters().containsValue(null)
                || cursor.after().stream().anyMatch(part -> part == null || part.indexOf('\0') >= 0)) {
            throw badCursor();
        }
        return cursor;
    }

    private static Problem badCursor() {
        return new Problem(400, "cursor must be the 'next' of an earlier page");
    }

    /** One part of what identifies the last item of the page before; null on the first page. */
    <T> @Nullable T after(int part, Function<String, T> parser) {
        try {
            return after.isEmpty() ? null : parser.apply(after.get(part));
        } catch (IndexOutOfBoundsException | IllegalArgumentException | DateTimeException e) {
            throw badCursor();
        }
    }

    @Nullable
    Instant afterTime() {
        return after(0, text -> EntryQuery.requireSane(Instant.parse(text), "cursor"));
    }

    @Nullable
    Place afterPlace() {
        Instant time = afterTime();
        return time == null
                ? null
                : new Place(time, requireNonNull(after(1, set -> set)), requireNonNull(after(2, Long::parseLong)));
    }

    @Nullable
    String text(String filter) {
        return filters.get(filter);
    }

    @Nullable
    String name(String filter, KnownSets sets) throws InvalidException {
        String given = text(filter);
        return given == null ? null : TextChecks.name(filter, given, sets);
    }

    <E extends Enum<E>> @Nullable String word(String filter, Class<E> words) {
        String given = text(filter);
        return given == null ? null : EnumNames.of(Parameters.constant(filter, given, words));
    }

    @Nullable
    Long amount() {
        String given = text("amount");
        Long amount = given == null || !given.matches("[0-9]{1,19}") || new BigInteger(given).bitLength() >= Long.SIZE
                ? null
                : Long.valueOf(given);
        if (given != null && amount == null) {
            throw new Problem(400, "amount must be a whole number of minor units, without a sign");
        }
        return amount;
    }

    @Nullable
    Instant time(String filter, ZoneId zone) {
        return Parameters.dayOrTime(filter, text(filter), zone);
    }

    /** The reference, and then each metadata filter. */
    List<Term> textTerms() {
        List<Term> terms = Term.ofText(text("reference"), null);
        filters.forEach((name, value) -> {
            if (name.startsWith(Term.METADATA)) {
                terms.add(new Term(name, value));
            }
        });
        return terms;
    }

    /** @param found one more than the limit, if another page follows */
    <T> Answer page(List<T> found, Function<T, List<?>> place) {
        return page(found.subList(0, Math.min(limit, found.size())), found.size() > limit, place);
    }

    <T> Answer page(List<T> items, boolean more, Function<T, List<?>> place) {
        return pageBefore(items, more ? place.apply(items.get(items.size() - 1)) : null);
    }

    /** @param place after which the next page starts; null if none follows */
    Answer pageBefore(List<?> items, @Nullable List<?> place) {
        return Paging.page(list, items, place == null ? null : cursorAfter(place));
    }

    private String cursorAfter(List<?> place) {
        String json = Json.write(new Cursor(
                list, filters, limit, place.stream().map(String::valueOf).toList()));
        return Base64.getUrlEncoder().withoutPadding().encodeToString(json.getBytes(UTF_8));
    }
}
