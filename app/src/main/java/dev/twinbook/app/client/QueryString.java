package dev.twinbook.app.client;

import dev.twinbook.app.Failure;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A URL's query, made of options. */
public final class QueryString {
    private final StringJoiner pairs = new StringJoiner("&", "?", "").setEmptyValue("");

    /** A null is left out. An empty value is refused, since a node would take it for none and drop the filter. */
    public QueryString with(String name, @Nullable Object value) {
        if (value != null) {
            if (value.toString().isBlank()) {
                throw Failure.usage(name + " must not be empty");
            }
            pairs.add(name + "=" + HttpCalls.segment(value.toString()));
        }
        return this;
    }

    @Override
    public String toString() {
        return pairs.toString();
    }
}
