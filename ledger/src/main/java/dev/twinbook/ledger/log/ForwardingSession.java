package dev.twinbook.ledger.log;

import java.time.Instant;

/** Passes every call on, for a tenure that adds a reason to end another. */
public abstract class ForwardingSession implements EventLog.WriterSession {
    private final EventLog.WriterSession session;

    protected ForwardingSession(EventLog.WriterSession session) {
        this.session = session;
    }

    @Override
    public LogHead head() {
        return session.head();
    }

    @Override
    public Instant now() {
        return session.now();
    }

    @Override
    public void append(Batch batch) {
        session.append(batch);
    }

    @Override
    public void confirm() {
        session.confirm();
    }

    @Override
    public void keepAlive() {
        session.keepAlive();
    }

    @Override
    public void close() {
        session.close();
    }
}
