package dev.twinbook.replication.cities;

import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.Lease;
import dev.twinbook.ledger.watch.Loop;
import dev.twinbook.replication.cities.postgres.Moment;
import dev.twinbook.replication.cities.postgres.PostgresCopy;
import dev.twinbook.replication.cities.protocol.Mode;
import dev.twinbook.replication.cities.protocol.Term;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes from a Set's writer what must reach the other sites soon, but need not delay a reply. */
final class Courier implements AutoCloseable {
    private record Duty(Term term, PostgresCopy peer) {}

    private static final Logger LOG = LoggerFactory.getLogger(Courier.class);
    private static final Duration SIGN_EVERY = Duration.ofMillis(250);

    /** If another batch follows within this, staging it promotes the last one for nothing. */
    private static final Duration LULL = Duration.ofMillis(3);

    private final Sites sites;
    private final String set;
    private final Loop loop;
    private final AtomicReference<@Nullable Hash> unpromoted = new AtomicReference<>();
    private volatile @Nullable Duty duty;
    private volatile Moment writerSeen = Moment.longAgo();
    private Moment signed = Moment.longAgo();

    Courier(Sites sites, String set) {
        this.sites = sites;
        this.set = set;
        loop = new Loop("courier-" + set, SIGN_EVERY, this::deliver);
        loop.start();
    }

    void serve(Term term, String peer) {
        writerIsAlive();
        duty = new Duty(term, sites.copyIn(peer, set, "courier"));
    }

    void rest() {
        duty = null;
    }

    void writerIsAlive() {
        writerSeen = Moment.now();
    }

    void writing() {
        unpromoted.set(null);
    }

    void committed(Hash hash) {
        Duty now = duty;
        if (now != null && now.term().mode() == Mode.PAIRED) {
            unpromoted.set(hash);
            loop.wake();
        }
    }

    private void deliver() {
        Duty now = duty;
        if (now == null || writerSeen.isOlderThan(Lease.LENGTH)) {
            return;
        }
        Term term = now.term();
        if (term.mode() == Mode.PAIRED) {
            LockSupport.parkNanos(LULL.toNanos());
            Hash hash = unpromoted.getAndSet(null);
            if (hash != null) {
                now.peer().promote(hash);
            }
        }
        if (signed.isOlderThan(SIGN_EVERY)) {
            signed = Moment.now();
            if (witnessLacks(term)) {
                // A witness that was emptied believes anyone, so a deposed writer must not tell it.
                term.confirm();
                tryToTellWitness(term);
            }
            if (term.mode() == Mode.PAIRED) {
                // Keeps the other city from taking over when only its own way here is cut.
                now.peer().signs().writing(term.head().epoch(), term.mode());
            }
        }
    }

    private boolean witnessLacks(Term term) {
        return term.mode() != Mode.SOLO
                && sites.witnessContact().isHeard()
                && sites.verdict(set)
                        .map(known -> known.isBefore(term.verdict()))
                        .orElse(true);
    }

    void tryToTellWitness(Term term) {
        try {
            if (witnessLacks(term)) {
                term.tellWitness();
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
