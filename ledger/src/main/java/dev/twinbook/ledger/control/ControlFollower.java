package dev.twinbook.ledger.control;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a view current with changes that other nodes make. While PostgreSQL is away, the view keeps what it has. */
public final class ControlFollower implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ControlFollower.class);
    private static final Duration PERIOD = Duration.ofMillis(250);

    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "control-follower"));
    private boolean failing;

    public ControlFollower(ControlView view) {
        timer.scheduleWithFixedDelay(() -> refresh(view), 0, PERIOD.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void refresh(ControlView view) {
        try {
            view.refresh();
            failing = false;
        } catch (RuntimeException e) {
            if (!failing) {
                LOG.warn("cannot read the control Set: {}", e.getMessage());
            }
            failing = true;
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
