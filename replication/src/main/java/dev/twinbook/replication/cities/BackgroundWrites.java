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

/** Takes from a Set's writer what must reach the other sites soon, but need not delay a reply. */
final class BackgroundWrites implements AutoCloseable {
    private record Duty(OpenEpoch term, PostgresCopy peer) {}

    private static final Logger LOG = LoggerFactory.getLogger(BackgroundWrites.class);
    private static final Duration SIGN_EVERY = Duration.ofMillis(250);

    /** If another batch follows within this, staging it promotes the last one for nothing. */
    private static final Duration LULL = Duration.ofMillis(3);

    private final Sites sites;
    private final String set;
    private final Loop loop;
    private final AtomicReference<@Nullable Hash> unpromoted = new AtomicReference<>();
    private volatile @Nullable Duty duty;
    private volatile MonotonicTime writerSeen = MonotonicTime.longAgo();
    private MonotonicTime signed = MonotonicTime.longAgo();

    BackgroundWrites(Sites sites, String set) {
        this.sites = sites;
        this.set = set;
        loop = new Loop("courier-" + set, SIGN_EVERY, this::deliver);
        loop.start();
    }

    void serve(OpenEpoch openEpoch, String peer) {
        writerIsAlive();
        duty = new Duty(openEpoch, sites.copyIn(peer, set, "courier"));
    }

    void rest() {
        duty = null;
    }

    void writerIsAlive() {
        writerSeen = MonotonicTime.now();
    }

    void writing() {
        unpromoted.set(null);
    }

    void committed(Hash hash) {
        Duty now = duty;
        if (now != null && now.term().mode() == CommitMode.PAIRED) {
            unpromoted.set(hash);
            loop.wake();
        }
    }

    private void deliver() {
        Duty now = duty;
        if (now == null || writerSeen.isOlderThan(Lease.LENGTH)) {
            return;
        }
        OpenEpoch openEpoch = now.term();
        if (openEpoch.mode() == CommitMode.PAIRED) {
            LockSupport.parkNanos(LULL.toNanos());
            Hash hash = unpromoted.getAndSet(null);
            if (hash != null) {
                now.peer().promote(hash);
            }
        }
        if (signed.isOlderThan(SIGN_EVERY)) {
            signed = MonotonicTime.now();
            if (witnessLacks(openEpoch)) {
                // A witness that was emptied believes anyone, so a deposed writer must not tell it.
                openEpoch.confirm();
                tryToTellWitness(openEpoch);
            }
            if (openEpoch.mode() == CommitMode.PAIRED) {
                // Keeps the other city from taking over when only its own way here is cut.
                now.peer().heartbeats().writing(openEpoch.head().epoch(), openEpoch.mode());
            }
        }
    }

    private boolean witnessLacks(OpenEpoch openEpoch) {
        return openEpoch.mode() != CommitMode.SOLO
                && sites.witnessContact().isHeard()
                && sites.verdict(set)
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
