package dev.twinbook.ledger.log;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Lease;
import java.time.Instant;

/** The session of a Set that has no backup: a batch is durable once this city's PostgreSQL has it. */
public record OneCitySession(String set, PostgresLog log, Lease lease, LogHead head) implements EventLog.WriterSession {
    /** Takes the lease, and then a new epoch. */
    public static OneCitySession open(String set, PostgresLog log, Lease lease) {
        lease.take();
        try {
            lease.checkedNow();
            LogHead head = log.claim(set, Epochs.after(log.head(set).epoch())).orElseThrow(() -> fenced(set));
            return new OneCitySession(set, log, lease, head);
        } catch (UnavailableException e) {
            lease.release();
            throw e;
        }
    }

    private static UnavailableException fenced(String set) {
        return new UnavailableException("another writer has taken over the Set " + set);
    }

    @Override
    public Instant now() {
        return lease.checkedNow();
    }

    @Override
    public void append(Batch batch) {
        if (!log.append(batch)) {
            throw fenced(set);
        }
    }

    @Override
    public void confirm() {
        if (!log.isCurrent(set, head.epoch())) {
            throw fenced(set);
        }
    }

    @Override
    public void keepAlive() {
        lease.renew();
    }

    @Override
    public void close() {
        lease.release();
    }
}
