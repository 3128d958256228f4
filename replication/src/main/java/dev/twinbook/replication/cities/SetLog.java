package dev.twinbook.replication.cities;

import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.EventLog;
import dev.twinbook.ledger.log.OneCitySession;
import dev.twinbook.replication.cities.TwoCityOpener.TwoCitySession;
import dev.twinbook.replication.election.Placement;
import dev.twinbook.replication.election.WaitReasons;
import dev.twinbook.replication.nodes.NodePreference;
import dev.twinbook.replication.protocol.CommitMode;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One Set's log on one node. It decides whether this node writes the Set, and in which {@link CommitMode}: a Set without
 * a backup gets a {@link OneCitySession}, and any other a {@link TwoCitySession}. A further city only copies the log.
 */
final class SetLog implements EventLog, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SetLog.class);
    private static final Duration REVIEW_EVERY = Duration.ofMillis(100);

    private final Sites sites;
    private final String set;
    private final Supplier<SetSpec> spec;
    private final NodePreference preference;
    private final OneCityOpener oneCity;
    private final @Nullable LogCopier copier;
    private volatile @Nullable BackgroundWrites backgroundWrites;
    private @Nullable TwoCityOpener twoCities;
    private @Nullable TwoCitySession twoCitySession;
    private @Nullable SetSpec openedWith;
    private MonotonicTime reviewed = MonotonicTime.now();
    private volatile boolean writing;
    private volatile @Nullable String waiting = "it is starting";

    SetLog(
            Sites sites,
            String set,
            Supplier<SetSpec> spec,
            NodePreference preference,
            ToLongFunction<String> lastPublishedSeq) {
        this.sites = sites;
        this.set = set;
        this.spec = spec;
        this.preference = preference;
        oneCity = new OneCityOpener(sites, set, lastPublishedSeq);
        copier = sites.hasOtherCities() ? new LogCopier(sites, set, spec) : null;
    }

    @Override
    public OpenResult open() {
        Optional<String> preferred = preference.nodeToWaitFor();
        if (preferred.isPresent()) {
            return new Standby("this node is a standby for " + preferred.get());
        }
        try {
            openedWith = spec.get();
            OpenResult result = open(openedWith);
            twoCitySession = result instanceof TwoCitySession session ? session : null;
            waiting = result instanceof Standby standby ? standby.why() : null;
            writing = result instanceof WriterSession;
            reviewed = MonotonicTime.now();
            return result;
        } catch (RuntimeException e) {
            waiting = e.getMessage();
            throw e;
        } finally {
            preference.triedToOpen(writing);
        }
    }

    private OpenResult open(SetSpec placed) {
        if (!Placement.isMember(placed, sites.city)) {
            return new Standby("this city only copies it; see the status in " + placed.home());
        }
        String peer = Placement.peerOf(placed, sites.city);
        if (peer == null) {
            return oneCity.open();
        }
        if (twoCities == null || !twoCities.spec.equals(placed)) {
            BackgroundWrites started = backgroundWrites != null ? backgroundWrites : new BackgroundWrites(sites, set);
            backgroundWrites = started;
            twoCities = new TwoCityOpener(sites, placed, peer, started);
        }
        return twoCities.open();
    }

    @Override
    public Optional<String> reasonToHandOver() {
        if (!reviewed.isOlderThan(REVIEW_EVERY)) {
            return Optional.empty();
        }
        Optional<String> reason = preference
                .nodeToHandOverTo()
                .map(node -> "it is moving to " + node)
                .or(this::reviewCities);
        reviewed = MonotonicTime.now();
        return reason;
    }

    private Optional<String> reviewCities() {
        if (!spec.get().equals(openedWith)) {
            return Optional.of("it has been given a backup city");
        }
        return twoCitySession == null ? Optional.empty() : twoCitySession.review();
    }

    @Override
    public void endingSession() {
        preference.sessionEnded();
        writing = false;
    }

    @Override
    public void reportDamage() {
        waiting = "this node finds the log damaged, or shorter than it has seen it. If the newest database is gone for"
                + " good: " + WaitReasons.acceptLoss(set, sites.city);
        try {
            sites.ownCopy(set).heartbeats().reportDamage();
        } catch (UnavailableException e) {
            LOG.debug("the damage to the log of {} will be reported again", set, e);
        }
    }

    @Override
    public void disown() {
        preference.writerIsStuck();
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
}
