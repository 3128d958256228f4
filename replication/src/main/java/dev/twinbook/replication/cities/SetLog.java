package dev.twinbook.replication.cities;

import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.EventLog;
import dev.twinbook.ledger.log.ForwardingSession;
import dev.twinbook.replication.election.Placement;
import dev.twinbook.replication.election.WaitReasons;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One Set's log on one node, whatever this city is to the Set: its only city, one of its two, or a further copy. */
final class SetLog implements EventLog, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SetLog.class);
    private static final Duration CHECK_PLACEMENT_EVERY = Duration.ofMillis(250);

    private final Sites sites;
    private final String set;
    private final Supplier<SetSpec> spec;
    private final SingleLog single;
    private final @Nullable LogCopier copier;
    private volatile @Nullable BackgroundWrites backgroundWrites;
    private @Nullable SharedLog shared;
    private volatile boolean writing;
    private volatile @Nullable String waiting = "it is starting";

    SetLog(Sites sites, String set, Supplier<SetSpec> spec, ToLongFunction<String> lastPublishedSeq) {
        this.sites = sites;
        this.set = set;
        this.spec = spec;
        single = new SingleLog(sites, set, lastPublishedSeq);
        copier = sites.hasOtherCities() ? new LogCopier(sites, set, spec) : null;
    }

    @Override
    public WriterSession open() {
        try {
            SetSpec placed = spec.get();
            WriterSession session = new Placed(logFor(placed).open(), placed);
            waiting = null;
            writing = true;
            return session;
        } catch (RuntimeException e) {
            waiting = e.getMessage();
            throw e;
        }
    }

    private EventLog logFor(SetSpec placed) {
        if (!Placement.isMember(placed, sites.city)) {
            throw new UnavailableException("this city only copies it; see the status in " + placed.home());
        }
        String peer = Placement.peerOf(placed, sites.city);
        if (peer == null) {
            return single;
        }
        if (shared == null || !shared.spec.equals(placed)) {
            BackgroundWrites started = backgroundWrites != null ? backgroundWrites : new BackgroundWrites(sites, set);
            backgroundWrites = started;
            shared = new SharedLog(sites, placed, peer, started);
        }
        return shared;
    }

    @Override
    public void object() {
        waiting = "this node finds the log damaged, or shorter than it has seen it. If the newest database is gone for"
                + " good: " + WaitReasons.acceptLoss(set, sites.city);
        try {
            sites.ownCopy(set).heartbeats().object();
        } catch (UnavailableException e) {
            LOG.debug("the objection to the log of {} will be repeated", set, e);
        }
    }

    @Override
    public void disown() {
        writing = false;
    }

    boolean isWriting() {
        return writing;
    }

    /** Why this node's last try failed. */
    @Nullable
    String waiting() {
        return waiting;
    }

    @Nullable
    String copyProblem() {
        return copier == null ? null : copier.problem();
    }

    @Override
    public void close() {
        if (copier != null) {
            copier.close();
        }
        BackgroundWrites started = backgroundWrites;
        if (started != null) {
            started.close();
        }
    }

    /** A tenure that ends when the Set is given a backup. */
    private final class Placed extends ForwardingSession {
        private final SetSpec placed;
        private MonotonicTime checked = MonotonicTime.now();

        Placed(WriterSession session, SetSpec placed) {
            super(session);
            this.placed = placed;
        }

        @Override
        public void keepAlive() {
            if (checked.isOlderThan(CHECK_PLACEMENT_EVERY)) {
                checked = MonotonicTime.now();
                if (!spec.get().equals(placed)) {
                    throw new UnavailableException("it has been given a backup city");
                }
            }
            super.keepAlive();
        }

        @Override
        public void close() {
            writing = false;
            super.close();
        }
    }
}
