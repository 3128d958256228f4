package dev.twinbook.gateway.api;

import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.schemas.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters of a list that is read from the newest back, by a number that only grows. */
public record Paging(int limit, long before) {
    private static final int DEFAULT_LIMIT = 100;
    static final int MAX_LIMIT = 1_000;

    public static Paging of(Call call) {
        return new Paging(limit(call), number(call, "cursor", Long.MAX_VALUE));
    }

    static int limit(Call call) {
        return limit(call, DEFAULT_LIMIT);
    }

    static int limit(Call call, int defaultValue) {
        long limit = number(call, "limit", defaultValue);
        if (limit > MAX_LIMIT) {
            throw new Problem(400, "limit must be at most " + MAX_LIMIT);
        }
        return (int) limit;
    }

    static long number(Call call, String parameter, long defaultValue) {
        String text = call.query(parameter);
        if (text != null && !text.matches("[1-9]\\d{0,17}")) {
            throw new Problem(400, parameter + " must be a whole number above zero");
        }
        return text == null ? defaultValue : Long.parseLong(text);
    }

    /** @param next the cursor of the following page; null at the end */
    public static Answer page(String name, List<?> items, @Nullable Object next) {
        return Answer.json(
                Json.MAPPER.createObjectNode().putPOJO(name, items).put("next", next == null ? null : next.toString()));
    }
}
