package dev.twinbook.runtime.database;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.OffsetDateTime;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/**
 * A row, on the database's clock, that says which node of a city tries to do a job. It only keeps nodes from getting in
 * each other's way: safety comes from the epoch. One thread uses it.
 */
public final class Lease {
    public static final Duration LENGTH = Duration.ofSeconds(2);
    private static final Duration MAX_CLOCK_GAP = Duration.ofSeconds(5);

    /** A little longer than an idle writer waits between two calls of {@link #renew}. */
    private static final Duration WANTED_FOR = Duration.ofMillis(300);

    private record Renewal(Instant databaseTime, MonotonicTime at) {}

    private final Database database;
    private final String job;
    private final String holder;
    private final InstantSource clock;
    private final Duration length;
    private final Runnable extendGroup;
    private volatile Renewal renewal = new Renewal(Instant.EPOCH, MonotonicTime.longAgo());
    private volatile MonotonicTime wantedAt = MonotonicTime.longAgo();

    /** @param holder the node's lasting name, so that it gets its lease back at once after a restart */
    public Lease(Database database, String job, String holder, InstantSource clock) {
        this(database, job, holder, clock, LENGTH);
    }

    public Lease(Database database, String job, String holder, InstantSource clock, Duration length) {
        this(database, job, holder, clock, length, () -> {});
    }

    Lease(Database database, String job, String holder, InstantSource clock, Duration length, Runnable extendGroup) {
        this.extendGroup = extendGroup;
        this.length = length;
        this.database = database;
        this.job = job;
        this.holder = holder;
        this.clock = clock;
    }

    /**
     * Takes or extends it.
     *
     * @throws UnavailableException if another node has it
     */
    public void take() {
        if (!tryToTake()) {
            throw new UnavailableException("another node has the lease for " + job);
        }
    }

    /** @return false if another node has it */
    public boolean tryToTake() {
        Optional<Instant> taken = database.queryOne(
                """
                insert into ledger.leases values (?, ?, clock_timestamp() + ? * interval '1 ms', clock_timestamp())
                on conflict (job) do update set holder = excluded.holder, until = excluded.until, since = excluded.since
                where leases.holder = excluded.holder or not ledger.is_held(leases)
                returning clock_timestamp()""", row -> row.getObject(1, OffsetDateTime.class).toInstant(), job, holder, length.toMillis());
        taken.ifPresent(this::extended);
        return taken.isPresent();
    }

    /** Its {@link LeaseGroup} calls this and {@link #isWanted} from other threads. */
    void extended(Instant databaseTime) {
        renewal = new Renewal(databaseTime, MonotonicTime.now());
    }

    boolean isWanted() {
        return !wantedAt.isOlderThan(WANTED_FOR);
    }

    /** As {@link #tryToTake}, but it asks the database only once a quarter of the lease has run. */
    public boolean tryToKeep() {
        return !isDueForRenewal() || tryToTake();
    }

    private boolean isDueForRenewal() {
        return renewal.at().isOlderThan(length.dividedBy(4));
    }

    /** Extends it once a quarter of it has run. */
    public void renew() {
        wantedAt = MonotonicTime.now();
        if (isDueForRenewal()) {
            extendGroup.run();
        }
        if (isDueForRenewal()) {
            take();
        }
    }

    /** Lets another node take over without waiting. If this fails, the lease runs out instead. */
    public void release() {
        wantedAt = MonotonicTime.longAgo();
        try {
            database.update("delete from ledger.leases where job = ? and holder = ?", job, holder);
        } catch (UnavailableException e) {
            LoggerFactory.getLogger(Lease.class).debug("the lease for {} is left to run out", job, e);
        }
    }

    /** The ledger's time. A clock that jumped would fire deadlines for good, so this node's must agree with the database's. */
    public Instant checkedNow() {
        Instant now = clock.instant();
        Renewal last = renewal;
        Duration gap =
                Duration.between(last.databaseTime().plus(last.at().age()), now).abs();
        if (gap.compareTo(MAX_CLOCK_GAP) > 0) {
            throw new UnavailableException(
                    "this node's clock is over " + MAX_CLOCK_GAP.toSeconds() + " s from PostgreSQL's; set both right");
        }
        return LedgerClock.at(now);
    }
}
