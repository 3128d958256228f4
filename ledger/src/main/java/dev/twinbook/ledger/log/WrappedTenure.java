package dev.twinbook.ledger.log;

import java.time.Instant;

/** Passes every call on, for a tenure that adds a reason to end another. */
public abstract class WrappedTenure implements EventLog.Tenure {
    private final EventLog.Tenure tenure;

    protected WrappedTenure(EventLog.Tenure tenure) {
        this.tenure = tenure;
    }

    @Override
    public Head head() {
        return tenure.head();
    }

    @Override
    public Instant now() {
        return tenure.now();
    }

    @Override
    public void append(Batch batch) {
        tenure.append(batch);
    }

    @Override
    public void confirm() {
        tenure.confirm();
    }

    @Override
    public void keepAlive() {
        tenure.keepAlive();
    }

    @Override
    public void close() {
        tenure.close();
    }
}
