package dev.twinbook.runtime.database;

import static java.util.Objects.requireNonNull;

import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Instant;
import java.time.InstantSource;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * One node's leases for many jobs, which are extended in one statement. A lease is extended along with another only if
 * its own thread has just asked for a renewal, so that of a stuck thread still runs out.
 */
public final class LeaseGroup {
    /** It never takes a lease, so one that was released or lost meanwhile stays so. It waits for no lock either. */
    private static final String EXTEND = """
            update ledger.leases set until = clock_timestamp() + ? * interval '1 ms', since = clock_timestamp()
            where job in (select job from ledger.leases
              where job = any (?) and holder = ? and ledger.is_held(leases) for update skip locked)
            returning job, clock_timestamp()""";

    private final Database database;
    private final String holder;
    private final InstantSource clock;
    private final Map<String, Lease> members = new ConcurrentHashMap<>();
    private final Lock extending = new ReentrantLock();

    public LeaseGroup(Database database, String holder, InstantSource clock) {
        this.database = database;
        this.holder = holder;
        this.clock = clock;
    }

    /** It takes the place of the job's earlier lease. */
    public Lease lease(String job) {
        Lease lease = new Lease(database, job, holder, clock, Lease.LENGTH, this::extend);
        members.put(job, lease);
        return lease;
    }

    /** A thread that comes while another is at it renews its own lease, so that one slow statement holds up no other. */
    private void extend() {
        if (!extending.tryLock()) {
            return;
        }
        try {
            Map<String, Lease> wanted = new HashMap<>(members);
            wanted.values().removeIf(lease -> !lease.isWanted());
            if (wanted.size() < 2) {
                return;
            }
            MonotonicTime asked = MonotonicTime.now();
            List<Map.Entry<String, Instant>> rows = database.query(
                    EXTEND,
                    row -> Map.entry(
                            row.getString(1),
                            row.getObject(2, OffsetDateTime.class).toInstant()),
                    Lease.LENGTH.toMillis(),
                    wanted.keySet().toArray(String[]::new),
                    holder);
            // A late answer holds an old time, and the other threads have renewed their own leases by then.
            if (!asked.isOlderThan(Lease.LENGTH.dividedBy(4))) {
                rows.forEach(row -> requireNonNull(wanted.get(row.getKey())).extended(row.getValue()));
            }
        } finally {
            extending.unlock();
        }
    }
}
