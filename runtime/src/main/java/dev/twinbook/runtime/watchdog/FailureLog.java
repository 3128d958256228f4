package dev.twinbook.runtime.watchdog;

import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.UnavailableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The present problem of a part that keeps trying. It is logged when it starts and ends, not at each try. */
public final class FailureLog {
    private static final Logger LOG = LoggerFactory.getLogger(FailureLog.class);

    private final String part;
    private volatile @Nullable String problem;

    public FailureLog(String part) {
        this.part = part;
    }

    public void report(Throwable failure) {
        boolean expected = failure instanceof UnavailableException || failure instanceof DamagedLogException;
        String now = expected ? failure.getMessage() : failure.toString();
        if (problem == null) {
            LOG.warn("{} waits: {}", part, now, expected ? null : failure);
        }
        problem = now;
    }

    public void clear() {
        if (problem != null) {
            LOG.info("{} goes on", part);
            problem = null;
        }
    }

    public @Nullable String problem() {
        return problem;
    }
}
