package dev.twinbook.audit.check;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.projections.redis.CacheFormat;
import dev.twinbook.projections.redis.CacheRetention;
import dev.twinbook.schemas.event.Event;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Says which of a Set's keys may have left Redis for being idle. A snapshot has no time, so the Set's latest events say
 * when it last changed. A key that none of them changed counts as being as old as the Set.
 */
public final class IdleKeys {
    private static final long LATEST_EVENTS = 20_000;

    private final LogReader log;
    private final String set;
    private final CacheRetention retention;
    private @Nullable Instant firstEventTime;
    private @Nullable Map<String, Instant> lastChanges;

    public IdleKeys(LogReader log, String set, CacheRetention retention) {
        this.log = log;
        this.set = set;
        this.retention = retention;
    }

    /** @param seq one that Redis had reached when the key was found missing; never lower than in an earlier call */
    public boolean mayHaveLeft(StateTable<?> table, String name, long seq) {
        if (firstEventTime == null) {
            firstEventTime = log.batchAt(set, 1).map(Batch::time).orElseGet(Instant::now);
        }
        Instant oldest = firstEventTime;
        if (table == StateTable.DOCUMENTS || !retention.mayBeIdle(oldest)) {
            return false;
        }
        if (lastChanges == null) {
            lastChanges = changesUpTo(seq);
        }
        return retention.mayBeIdle(lastChanges.getOrDefault(CacheFormat.key(table, name), oldest));
    }

    private Map<String, Instant> changesUpTo(long seq) {
        Map<String, Instant> changes = new HashMap<>();
        Position start = log.batchAt(set, Math.max(1, seq - LATEST_EVENTS))
                .map(Batch::start)
                .orElse(Position.START);
        log.follow(set, start, seq, batch -> {
            for (Event event : log.batchReader().events(batch)) {
                if (event.seq() <= seq) {
                    event.accounts()
                            .forEach(account -> changes.put(CacheFormat.accountKey(account.account()), event.time()));
                    if (event.order() != null) {
                        changes.put(CacheFormat.orderKey(event.order().order()), event.time());
                    }
                }
            }
        });
        return changes;
    }
}
