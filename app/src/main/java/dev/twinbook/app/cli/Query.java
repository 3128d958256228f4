package dev.twinbook.app.cli;

import dev.twinbook.app.Failure;
import dev.twinbook.app.client.Api;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A URL's query, made of options. */
final class Query {
    private final StringJoiner pairs = new StringJoiner("&", "?", "");

    /** A null is left out. An empty value is refused, since a node would take it for none and drop the filter. */
    Query with(String name, @Nullable Object value) {
        if (value != null) {
            if (value.toString().isBlank()) {
                throw Failure.usage(name + " must not be empty");
            }
            pairs.add(name + "=" + Api.segment(value.toString()));
        }
        return this;
    }

    @Override
    public String toString() {
        return pairs.toString();
    }
}
