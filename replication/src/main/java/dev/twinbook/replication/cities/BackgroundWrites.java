package dev.twinbook.replication.cities;

import dev.twinbook.ledger.log.Hash;
import dev.twinbook.replication.postgres.PostgresCopy;
import dev.twinbook.replication.protocol.CommitMode;
import dev.twinbook.replication.protocol.OpenEpoch;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.Loop;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the writes to other sites that need not delay a reply: promotions, heartbeats and the witness's record. */
final class BackgroundWrites implements AutoCloseable {
    private record Current(OpenEpoch openEpoch, PostgresCopy peer) {}

    private static final Logger LOG = LoggerFactory.getLogger(BackgroundWrites.class);
    private static final Duration HEARTBEAT_EVERY = Duration.ofMillis(250);

    /** If another batch follows within this time, staging that batch promotes the last one, which saves a call. */
    private static final Duration PROMOTE_AFTER = Duration.ofMillis(3);

    private final Sites sites;
    private final String set;
    private final Loop loop;
    private final AtomicReference<@Nullable Hash> unpromoted = new AtomicReference<>();
    private volatile @Nullable Current current;
    private volatile MonotonicTime writerSeen = MonotonicTime.longAgo();
    private MonotonicTime lastHeartbeat = MonotonicTime.longAgo();

    BackgroundWrites(Sites sites, String set) {
        this.sites = sites;
        this.set = set;
        loop = new Loop("background-writes-" + set, HEARTBEAT_EVERY, this::deliver);
        loop.start();
    }

    void serve(OpenEpoch openEpoch, String peer) {
        writerIsAlive();
        current = new Current(openEpoch, sites.copyIn(peer, set, "background"));
    }

    void stopServing() {
        current = null;
    }

    void writerIsAlive() {
        writerSeen = MonotonicTime.now();
    }

    void writing() {
        unpromoted.set(null);
    }

    void committed(Hash hash) {
        Current now = current;
        if (now != null && now.openEpoch().mode() == CommitMode.PAIRED) {
            unpromoted.set(hash);
            loop.wake();
        }
    }

    private void deliver() {
        Current now = current;
        if (now == null || writerSeen.isOlderThan(Lease.LENGTH)) {
            return;
        }
        OpenEpoch openEpoch = now.openEpoch();
        if (openEpoch.mode() == CommitMode.PAIRED) {
            LockSupport.parkNanos(PROMOTE_AFTER.toNanos());
            Hash hash = unpromoted.getAndSet(null);
            if (hash != null) {
                now.peer().promote(hash);
            }
        }
        if (lastHeartbeat.isOlderThan(HEARTBEAT_EVERY)) {
            lastHeartbeat = MonotonicTime.now();
            if (witnessLacks(openEpoch)) {
                // An emptied witness accepts any record, so a deposed writer must not send one.
                openEpoch.confirm();
                tryToTellWitness(openEpoch);
            }
            if (openEpoch.mode() == CommitMode.PAIRED) {
                // Keeps the other city from taking over when only its link to this city is cut.
                now.peer().heartbeats().writing(openEpoch.head().epoch(), openEpoch.mode());
            }
        }
    }

    private boolean witnessLacks(OpenEpoch openEpoch) {
        return openEpoch.mode() != CommitMode.SOLO
                && sites.witnessReachability().isHeard()
                && sites.witnessRecord(set)
                        .map(known -> known.isBefore(openEpoch.witnessRecord()))
                        .orElse(true);
    }

    void tryToTellWitness(OpenEpoch openEpoch) {
        try {
            if (witnessLacks(openEpoch)) {
                openEpoch.tellWitness();
            }
        } catch (UnavailableException e) {
            LOG.debug("the witness will be told of the Set {} later", set, e);
        }
    }

    @Override
    public void close() {
        loop.stop();
    }
}
