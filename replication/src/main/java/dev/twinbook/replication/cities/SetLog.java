package dev.twinbook.replication.cities;

import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.EventLog;
import dev.twinbook.ledger.log.WrappedTenure;
import dev.twinbook.replication.cities.postgres.Moment;
import dev.twinbook.replication.cities.turns.Placement;
import dev.twinbook.replication.cities.turns.Reasons;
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
    private final @Nullable Copier copier;
    private volatile @Nullable Courier courier;
    private @Nullable SharedLog shared;
    private volatile boolean writing;
    private volatile @Nullable String waiting = "it is starting";

    SetLog(Sites sites, String set, Supplier<SetSpec> spec, ToLongFunction<String> lastPublishedSeq) {
        this.sites = sites;
        this.set = set;
        this.spec = spec;
        single = new SingleLog(sites, set, lastPublishedSeq);
        copier = sites.hasOtherCities() ? new Copier(sites, set, spec) : null;
    }

    @Override
    public Tenure open() {
        try {
            SetSpec placed = spec.get();
            Tenure tenure = new Placed(logFor(placed).open(), placed);
            waiting = null;
            writing = true;
            return tenure;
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
            Courier started = courier != null ? courier : new Courier(sites, set);
            courier = started;
            shared = new SharedLog(sites, placed, peer, started);
        }
        return shared;
    }

    @Override
    public void object() {
        waiting = "this node finds the log damaged, or shorter than it has seen it. If the newest database is gone for"
                + " good: " + Reasons.acceptLoss(set, sites.city);
        try {
            sites.ownCopy(set).signs().object();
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
        Courier started = courier;
        if (started != null) {
            started.close();
        }
    }

    /** A tenure that ends when the Set is given a backup. */
    private final class Placed extends WrappedTenure {
        private final SetSpec placed;
        private Moment checked = Moment.now();

        Placed(Tenure tenure, SetSpec placed) {
            super(tenure);
            this.placed = placed;
        }

        @Override
        public void keepAlive() {
            if (checked.isOlderThan(CHECK_PLACEMENT_EVERY)) {
                checked = Moment.now();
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
