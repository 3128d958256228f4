package dev.twinbook.app.node;

import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.replication.cities.Cities;
import dev.twinbook.replication.cities.SetStatus;
import dev.twinbook.replication.cities.WriterNode;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import java.util.function.ToLongFunction;
import org.slf4j.LoggerFactory;

/** How far a Set's log goes in any city. While its writer's city answers, that covers every acknowledged write. */
record FurthestSeq(Cities cities, AuditSite site) implements ToLongFunction<String> {
    @Override
    public long applyAsLong(String set) {
        return cities.statuses().stream()
                .filter(status -> status.set().equals(set))
                .mapToLong(this::now)
                .max()
                .orElse(0);
    }

    /** A status is a moment old, so it may lack the payment that the caller has just made. */
    private long now(SetStatus status) {
        WriterNode writer = status.writer();
        Database elsewhere = writer == null ? null : site.otherCities().get(writer.city());
        try {
            return elsewhere == null
                    ? status.seq()
                    : new PostgresLog(elsewhere).head(status.set()).position().seq();
        } catch (UnavailableException e) {
            LoggerFactory.getLogger(FurthestSeq.class)
                    .debug("the writer's city cannot tell its seq of {}", status.set(), e);
            return status.seq();
        }
    }
}
