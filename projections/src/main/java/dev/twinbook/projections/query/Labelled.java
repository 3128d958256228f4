package dev.twinbook.projections.query;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An account, order or hold, with the reference and metadata that it was given. */
public record Labelled<T>(
        T thing, @Nullable String reference, @Nullable Map<String, String> metadata) {}
