package dev.twinbook.projections.relay;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.LogReader;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * The end of one Set's log as {@code SELECT} sees it. The replication slot gives a commit as soon as it is on the
 * primary's disk. It becomes visible only once a synchronous standby has it too, and is lost if that standby is promoted first.
 */
final class VisibleHead {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(2);
    private static final int MAX_POLLS = 100;

    private final LogReader log;
    private final String set;
    private LogHead head;

    VisibleHead(LogReader log, String set) {
        this.log = log;
        this.set = set;
        head = log.head(set);
    }

    void note(LogHead seen) {
        head = seen;
    }

    LogHead read() {
        head = log.head(set);
        return head;
    }

    /**
     * Waits about as long as a healthy standby needs. The slot trails the log, so under load one read covers many batches.
     *
     * @return false if the batch is still not visible
     */
    boolean await(Batch batch) {
        for (int polls = 0; polls < MAX_POLLS; polls++) {
            if (covers(head, batch) || covers(read(), batch)) {
                return true;
            }
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
        }
        return false;
    }

    private static boolean covers(LogHead head, Batch batch) {
        return head.generation() >= batch.generation() && head.position().seq() >= batch.lastSeq();
    }
}
