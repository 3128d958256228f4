package dev.twinbook.ledger.log;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Lease;
import java.time.Instant;

/** A Set whose only copy is in this city's PostgreSQL. */
public final class OneCityLog implements EventLog {
    private final String set;
    private final PostgresLog log;
    private final Lease lease;

    public OneCityLog(String set, PostgresLog log, Lease lease) {
        this.set = set;
        this.log = log;
        this.lease = lease;
    }

    @Override
    public WriterSession open() {
        lease.take();
        try {
            lease.checkedNow();
            return new LocalSession(
                    log.claim(set, Epochs.after(log.head(set).epoch())).orElseThrow(this::fenced));
        } catch (UnavailableException e) {
            lease.release();
            throw e;
        }
    }

    private UnavailableException fenced() {
        return new UnavailableException("another writer has taken over the Set " + set);
    }

    private final class LocalSession implements WriterSession {
        private final LogHead head;

        LocalSession(LogHead head) {
            this.head = head;
        }

        @Override
        public LogHead head() {
            return head;
        }

        @Override
        public Instant now() {
            return lease.checkedNow();
        }

        @Override
        public void append(Batch batch) {
            if (!log.append(batch)) {
                throw fenced();
            }
        }

        @Override
        public void confirm() {
            if (!log.isCurrent(set, head.epoch())) {
                throw fenced();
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
}
