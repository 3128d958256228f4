package dev.twinbook.app.cli;

import dev.twinbook.app.client.Api;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A URL's query, made of options. */
final class Query {
    private final StringJoiner pairs = new StringJoiner("&", "?", "");

    /** A null is left out. */
    Query with(String name, @Nullable Object value) {
        if (value != null) {
            pairs.add(Api.pair(name, value.toString()));
        }
        return this;
    }

    @Override
    public String toString() {
        return pairs.toString();
    }
}
