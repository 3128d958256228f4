package dev.twinbook.replication.election;

import dev.twinbook.replication.election.ElectionPlan.Step;
import dev.twinbook.replication.protocol.CommitMode;
import dev.twinbook.replication.protocol.OpenEpoch;
import dev.twinbook.replication.protocol.ReplicaState;
import java.time.Duration;
import java.util.Optional;

/**
 * Who tries to write a Set, and when. A wrong answer here costs a pause, never a payment: the protocol is safe whoever
 * tries. The waits are staggered, so that the city that writes gets its chance before the other.
 */
public final class ElectionPolicy {
    /** Longer than the writer takes to go solo, so that after a cut link the Set stays where it is. */
    private static final Duration TAKE_OVER_AFTER = Duration.ofSeconds(2);

    /** Lets another node of the home city take a lease that has ended. */
    private static final Duration HOME_FIRST = Duration.ofMillis(700);

    /** How long a home that has asked for the Set is given to open it. */
    public static final Duration HAND_OVER = Duration.ofSeconds(3);

    /** How long a returning city must have answered before payments depend on it again. */
    private static final Duration STEADY = Duration.ofMillis(500);

    private ElectionPolicy() {}

    /** For a node that does not write. */
    public static ElectionPlan toOpen(ClusterView now) {
        ReplicaStatus theirs = now.theirs();
        ReplicaState own = now.own().copy();
        if (now.peerContact().kind() == Reachability.Kind.UNTRIED
                || now.witnessReachability().kind() == Reachability.Kind.UNTRIED) {
            return ElectionPlan.waitBecause("it is looking for " + now.peer() + " and the witness");
        }
        if (theirs != null && theirs.node() != null) {
            boolean wanted = now.isHome() && !own.suspect() && now.canPairQuickly();
            return new ElectionPlan(wanted ? Step.ASK : Step.WAIT, "the city " + now.peer() + " writes it");
        }
        if (own.isBlank() && (theirs == null || theirs.copy().isBlank())) {
            return toCreate(now);
        }
        if (isBeingCreated(now)) {
            return ElectionPlan.waitBecause("it is new, and " + now.peer() + " opens it");
        }
        if (own.suspect()) {
            return ElectionPlan.waitBecause(WaitReasons.suspect(now));
        }
        if (now.isOutdated()) {
            return ElectionPlan.waitBecause(WaitReasons.outdated(now));
        }
        if (!now.isHome() && now.peerIsSound() && now.idle().compareTo(headStart(now)) < 0) {
            return ElectionPlan.waitBecause("the city " + now.peer() + " goes first");
        }
        // A restore may set the flag "alone" in both copies. Then only the home may write alone.
        if (own.alone() && (now.isHome() || now.own().isClaimedBy(now.city()))) {
            boolean pair =
                    !now.spec().async() || (theirs != null && theirs.copy().alone());
            return ElectionPlan.to(pair && now.canPairQuickly() ? Step.PAIR : Step.ALONE);
        }
        return now.spec().async() ? toTakeOverAsync(now) : toOpenSync(now);
    }

    private static Duration headStart(ClusterView now) {
        if (now.peerIsReady()) {
            return HAND_OVER;
        }
        return now.own().isClaimedBy(now.city()) ? Duration.ZERO : HOME_FIRST;
    }

    /** The other city's claim has arrived here before the poller has seen its copy. */
    private static boolean isBeingCreated(ClusterView now) {
        return now.theirs() != null
                && now.theirs().copy().isBlank()
                && now.own().isClaimedBy(now.peer())
                && now.own().sinceHeard().compareTo(TAKE_OVER_AFTER) < 0;
    }

    private static ElectionPlan toCreate(ClusterView now) {
        if (now.theirs() == null) {
            return ElectionPlan.waitBecause(
                    "this city has no copy of it, and " + now.peer() + " does not answer. Start that city");
        }
        if (now.witnessRecord() != null) {
            return ElectionPlan.waitBecause("the witness knows it, but neither city has a copy. Restore a backup");
        }
        return now.isHome()
                ? ElectionPlan.to(Step.CREATE)
                : ElectionPlan.waitBecause("it is new, and " + now.peer() + " opens it");
    }

    private static ElectionPlan toTakeOverAsync(ClusterView now) {
        if (!now.peerIsSound()) {
            return ElectionPlan.waitBecause(WaitReasons.asyncWriterLost(now));
        }
        if (!now.isHome()) {
            return ElectionPlan.waitBecause(
                    "no node of " + now.peer() + " writes it. Start one, or run: " + WaitReasons.move(now));
        }
        return now.isFarBehind() ? copying(now) : ElectionPlan.to(Step.PAIR);
    }

    private static ElectionPlan toOpenSync(ClusterView now) {
        if (now.canPairQuickly()) {
            return ElectionPlan.to(Step.PAIR);
        }
        if (now.peerIsSound() && now.isFarBehind()) {
            return copying(now);
        }
        if (now.theirs() == null && !now.own().isClaimedBy(now.city())) {
            if (now.own().sinceHeard().compareTo(TAKE_OVER_AFTER) < 0) {
                return ElectionPlan.waitBecause("the city " + now.peer() + " wrote it a moment ago");
            }
            if (now.peerContact().since().compareTo(TAKE_OVER_AFTER) < 0) {
                return ElectionPlan.waitBecause("the city " + now.peer() + " has just stopped answering");
            }
        }
        if (now.witnessAllowsSolo()) {
            return ElectionPlan.to(Step.SOLO);
        }
        return now.peerIsSound() ? ElectionPlan.to(Step.PAIR) : ElectionPlan.waitBecause(WaitReasons.cannotGoSolo(now));
    }

    private static ElectionPlan copying(ClusterView now) {
        return ElectionPlan.waitBecause("this city is still copying it from " + now.peer());
    }

    /** For the writer, between two batches: the epoch to change to, a reason to stop, or nothing. */
    public static Optional<ElectionPlan> toChange(ClusterView now, CommitMode mode) {
        if (now.isOutdated()) {
            return Optional.of(ElectionPlan.waitBecause(WaitReasons.outdated(now)));
        }
        if (mode == CommitMode.PAIRED) {
            ReplicaStatus theirs = now.theirs();
            if (theirs != null) {
                boolean fenced = theirs.copy().suspect()
                        || theirs.copy().epoch() > now.own().copy().epoch();
                return fenced
                        ? Optional.of(
                                ElectionPlan.waitBecause(OpenEpoch.fenced().getMessage()))
                        : Optional.empty();
            }
            return Optional.of(
                    now.witnessAllowsSolo()
                            ? ElectionPlan.to(Step.SOLO)
                            : ElectionPlan.waitBecause(WaitReasons.cannotGoSolo(now)));
        }
        if (now.suspectPeer() != null) {
            if (mode != CommitMode.SOLO) {
                return Optional.of(ElectionPlan.to(Step.ALONE));
            }
            return now.witnessAllowsSolo() ? Optional.of(ElectionPlan.to(Step.SOLO)) : Optional.empty();
        }
        boolean pair = mode != CommitMode.ASYNC
                && now.canPairQuickly()
                && now.peerContact().since().compareTo(STEADY) >= 0;
        return pair ? Optional.of(ElectionPlan.to(Step.PAIR)) : Optional.empty();
    }

    /** Whether the writer should stop, so that the Set's home can take it. */
    public static boolean shouldHandOver(ClusterView now, CommitMode mode) {
        return !now.isHome() && now.peerIsReady() && (mode == CommitMode.PAIRED || mode == CommitMode.ASYNC);
    }
}
