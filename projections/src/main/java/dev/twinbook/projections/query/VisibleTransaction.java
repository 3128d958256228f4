package dev.twinbook.projections.query;

import dev.twinbook.projections.sql.Transaction;
import dev.twinbook.schemas.event.Entry;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one reader may see of a transaction's actor, metadata and entries. */
public record VisibleTransaction(
        Transaction whole, @Nullable String actor, @Nullable Map<String, String> metadata, List<Line> lines) {
    public record Line(Entry entry, @Nullable String counterparty) {}
}
