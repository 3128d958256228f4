package dev.twinbook.replication.failover;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.twinbook.ledger.control.Act;
import dev.twinbook.ledger.control.ActRecorder;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.Epochs;
import dev.twinbook.replication.election.OperatorMove;
import dev.twinbook.replication.election.Placement;
import dev.twinbook.replication.election.ReplicaStatus;
import dev.twinbook.replication.postgres.PostgresCopy;
import dev.twinbook.replication.postgres.PostgresWitness;
import dev.twinbook.replication.postgres.ReplicaStatuses;
import dev.twinbook.replication.protocol.CommitMode;
import dev.twinbook.replication.protocol.LossAcceptance;
import dev.twinbook.replication.protocol.Replica;
import dev.twinbook.replication.protocol.Witness;
import dev.twinbook.replication.protocol.WitnessRecord;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.LedgerClock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An operator's move of a Set. It works on the databases themselves, as it is needed most when a city is gone. */
public final class Failover {
    /**
     * What accepting a loss gives up.
     *
     * @param afterSeq the last event that is kept
     * @param afterTime that event's time; null if none is kept
     * @param knownEvents how many later events some city is known to hold
     */
    public record Loss(String city, long afterSeq, @Nullable Instant afterTime, long knownEvents) {
        public String describe(String set) {
            return "Payments of the Set %s that %s acknowledged after seq %d%s may be missing%s."
                    .formatted(
                            set,
                            city,
                            afterSeq,
                            afterTime == null ? "" : " (" + afterTime + ")",
                            knownEvents == 0 ? "" : "; another city's database has " + knownEvents + " more events");
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(Failover.class);

    private final SetSpec spec;
    private final String to;
    private final @Nullable String from;
    private final Map<String, PostgresCopy> copies = new LinkedHashMap<>();
    private final Map<String, ReplicaStatus> seen = new LinkedHashMap<>();
    private final PostgresCopy target;
    private final ActRecorder acts;
    private final ReplicaStatus replicaStatus;
    private final Witness witness;
    private final @Nullable WitnessRecord witnessRecord;

    /**
     * Reads every site once.
     *
     * @param to one of the Set's cities
     * @throws UnavailableException if that city's database does not answer
     */
    public Failover(SetSpec spec, String to, Map<String, Database> cities, @Nullable Database witnessDatabase) {
        this.spec = spec;
        this.to = to;
        from = Placement.peerOf(spec, to);
        cities.forEach((city, database) -> copies.put(city, new PostgresCopy(database, spec.name(), to)));
        target = requireNonNull(copies.get(to));
        acts = new ActRecorder(requireNonNull(cities.get(to)));
        replicaStatus = target.replicaStatus();
        copies.forEach((city, copy) -> ifReachable(copy::replicaStatus).ifPresent(found -> seen.put(city, found)));
        witness = new PostgresWitness(witnessDatabase, spec.name());
        witnessRecord = ifReachable(witness::read).flatMap(found -> found).orElse(null);
    }

    private static <T> Optional<T> ifReachable(Supplier<T> question) {
        try {
            return Optional.of(question.get());
        } catch (UnavailableException unreachable) {
            return Optional.empty();
        }
    }

    /**
     * Takes back a move that has not happened yet, by moving the Set to the city that has it.
     *
     * @return that city; empty, with nothing changed, if no move is pending
     * @throws UnavailableException if that city's database does not answer
     */
    public static Optional<String> withdraw(
            SetSpec spec, Map<String, Database> cities, @Nullable Database witness, String actor) {
        List<ReplicaStatus> seen = cities.values().stream()
                .flatMap(database ->
                        ifReachable(() -> ReplicaStatuses.read(database).of(spec.name())).stream())
                .toList();
        if (seen.isEmpty()) {
            throw new UnavailableException("no city's database answers");
        }
        Optional<String> staysIn = OperatorMove.pendingIn(seen).map(pending -> Placement.peerOf(spec, pending));
        staysIn.ifPresent(city -> {
            Failover back = new Failover(spec, city, cities, witness);
            back.store(back.nextMove().arrived());
            back.record(actor, "withdrew a move", null);
        });
        return staysIn;
    }

    /** Empty if the Set can get there with every acknowledged payment. */
    public Optional<Loss> loss() {
        return isLossless()
                ? Optional.empty()
                : Optional.of(lossAfter(replicaStatus.copy().seq()));
    }

    private Loss lossAfter(long kept) {
        long knownEvents = Math.max(0, highest(found -> found.copy().seq()) - kept);
        return new Loss(requireNonNullElse(from, to), kept, target.timeAt(kept).orElse(null), knownEvents);
    }

    /** Among the cities that answered; 0 if none did. */
    private long highest(ToLongFunction<ReplicaStatus> number) {
        return seen.values().stream().mapToLong(number).max().orElse(0);
    }

    private boolean isLossless() {
        if (from == null) {
            return isSound(to) && !replicaStatus.damageReported();
        }
        if (isSound(to) && isSound(from)) {
            return !isForked(requireNonNull(copies.get(from)));
        }
        return hasEverything(to) || hasEverything(from);
    }

    private boolean isSound(String city) {
        ReplicaStatus found = seen.get(city);
        return found != null
                && !found.copy().suspect()
                && found.copy().generation() == newestGeneration()
                && (witnessRecord == null || !witnessRecord.showsRollbackOf(city, found.copy()));
    }

    private boolean hasEverything(String city) {
        ReplicaStatus found = seen.get(city);
        return found != null
                && isSound(city)
                && (found.copy().alone()
                        || (found.isWrittenIn(city) && found.mode() == CommitMode.SOLO)
                        || (!spec.async()
                                && witnessRecord != null
                                && witnessRecord.confirmsComplete(city, found.copy())));
    }

    private boolean isForked(Replica other) {
        long seq = Math.min(replicaStatus.copy().seq(), other.state().seq());
        return seq > 0 && !target.endOfBatchAt(seq).equals(other.endOfBatchAt(seq));
    }

    private long newestGeneration() {
        return Math.max(
                highest(found -> found.copy().generation()), witnessRecord == null ? 1 : witnessRecord.generation());
    }

    /** Makes the city the Set's home. Its nodes then take the Set as soon as they safely can. */
    public void move() {
        store(nextMove());
    }

    private OperatorMove nextMove() {
        // The time puts this move after an earlier move that only an unreachable city has stored.
        long latest = highest(found -> found.move().number());
        return OperatorMove.ordered(to, Math.max(latest + 1, System.currentTimeMillis()));
    }

    private void store(OperatorMove move) {
        target.heartbeats().move(move);
        for (String city : seen.keySet()) {
            ifReachable(() -> {
                requireNonNull(copies.get(city)).heartbeats().move(move);
                return city;
            });
        }
    }

    /** Starts a new generation from all that the city has or can fetch. The other cities set aside what it lacks. */
    public Loss acceptLoss() {
        long generation = newestGeneration() + 1;
        long epoch = Epochs.after(highest(found -> found.copy().epoch()));
        LossAcceptance acceptance = new LossAcceptance(target, replicaStatus.copy(), generation, epoch);
        acceptance.start();
        move();
        seen.forEach((city, found) -> {
            if (!city.equals(to)) {
                acceptance.fetch(requireNonNull(copies.get(city)), found.copy());
            }
        });
        long kept = acceptance.finish();
        // Stops a writer that is cut off but alive. If the witness is down, the new writer tells it later.
        ifReachable(() -> {
            witness.record(new WitnessRecord(generation, epoch, to));
            return true;
        });
        return lossAfter(kept);
    }

    /** Waits until the city writes the Set, or the move is taken back. It gives the city's status as last seen. */
    public ReplicaStatus awaitArrival(Duration timeout) {
        AtomicReference<ReplicaStatus> last = new AtomicReference<>();
        Waiting.until(timeout, () -> {
            ReplicaStatus now = last.updateAndGet(before -> replicaStatus());
            return now.isWrittenIn(to) || isWithdrawn(now);
        });
        return requireNonNull(last.get());
    }

    /** Puts the move that was just ordered in the activity list. */
    public void record(String actor, @Nullable Loss loss) {
        if (loss == null) {
            record(actor, "moved", null);
        } else {
            record(actor, "accepted a loss", loss.describe(spec.name()));
        }
    }

    /** The order stands by now, so a failure here must not make it seem to have failed. */
    private void record(String actor, String action, @Nullable String note) {
        String home = requireNonNullElse(replicaStatus.move().city(), spec.home());
        Act act = new Act(
                LedgerClock.nowInMillis(),
                actor,
                Act.Kind.FAILOVER,
                action,
                spec.name(),
                Map.of("home", home),
                Map.of("home", to),
                note);
        try {
            acts.record(act);
        } catch (RuntimeException e) {
            LOG.warn("the activity list will lack {}: {}", act, e.getMessage());
        }
    }

    /** Whether a status shows that someone has since withdrawn this move, or moved the Set elsewhere. */
    public boolean isWithdrawn(ReplicaStatus status) {
        return !to.equals(status.move().city());
    }

    /** The Set's status now, in the city that it is moved to. */
    public ReplicaStatus replicaStatus() {
        return target.replicaStatus();
    }
}
