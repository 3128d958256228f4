package dev.twinbook.replication.cities.turns;

import dev.twinbook.replication.cities.protocol.CopyState;
import dev.twinbook.replication.cities.protocol.Mode;
import dev.twinbook.replication.cities.protocol.Term;
import dev.twinbook.replication.cities.turns.Plan.Step;
import java.time.Duration;
import java.util.Optional;

/**
 * Who tries to write a Set, and when. A wrong answer here costs a pause, never a payment: the protocol is safe whoever
 * tries. The waits are staggered, so that the city that writes gets its chance before the other.
 */
public final class Turns {
    /** Longer than the writer takes to go solo, so that after a cut link the Set stays where it is. */
    private static final Duration TAKE_OVER_AFTER = Duration.ofSeconds(2);

    /** Lets another node of the home city take a lease that has ended. */
    private static final Duration HOME_FIRST = Duration.ofMillis(700);

    /** For a home that has asked for the Set. */
    public static final Duration HAND_OVER = Duration.ofSeconds(3);

    /** How long a returning city must have answered before payments depend on it again. */
    private static final Duration STEADY = Duration.ofMillis(500);

    private Turns() {}

    /** For a node that does not write. */
    public static Plan toOpen(Situation now) {
        Standing theirs = now.theirs();
        CopyState own = now.own().copy();
        if (now.peerContact().kind() == Contact.Kind.UNTRIED
                || now.witnessContact().kind() == Contact.Kind.UNTRIED) {
            return Plan.waitBecause("it is looking for " + now.peer() + " and the witness");
        }
        if (theirs != null && theirs.node() != null) {
            boolean wanted = now.isHome() && !own.suspect() && now.canPairQuickly();
            return new Plan(wanted ? Step.ASK : Step.WAIT, "the city " + now.peer() + " writes it");
        }
        if (own.isBlank() && (theirs == null || theirs.copy().isBlank())) {
            return toFound(now);
        }
        if (isBeingFounded(now)) {
            return Plan.waitBecause("it is new, and " + now.peer() + " opens it");
        }
        if (own.suspect()) {
            return Plan.waitBecause(Reasons.suspect(now));
        }
        if (now.isOutdated()) {
            return Plan.waitBecause(Reasons.outdated(now));
        }
        if (!now.isHome() && now.peerIsSound() && now.idle().compareTo(headStart(now)) < 0) {
            return Plan.waitBecause("the city " + now.peer() + " goes first");
        }
        // A restore may leave both copies alone, and then only the home may use that.
        if (own.alone() && (now.isHome() || now.own().isClaimedBy(now.city()))) {
            boolean pair =
                    !now.spec().async() || (theirs != null && theirs.copy().alone());
            return Plan.to(pair && now.canPairQuickly() ? Step.PAIR : Step.ALONE);
        }
        return now.spec().async() ? toTakeOverAsync(now) : toOpenSync(now);
    }

    private static Duration headStart(Situation now) {
        if (now.peerIsReady()) {
            return HAND_OVER;
        }
        return now.own().isClaimedBy(now.city()) ? Duration.ZERO : HOME_FIRST;
    }

    /** The other city's claim has arrived here before the news that it has a copy. */
    private static boolean isBeingFounded(Situation now) {
        return now.theirs() != null
                && now.theirs().copy().isBlank()
                && now.own().isClaimedBy(now.peer())
                && now.own().sinceHeard().compareTo(TAKE_OVER_AFTER) < 0;
    }

    private static Plan toFound(Situation now) {
        if (now.theirs() == null) {
            return Plan.waitBecause(
                    "this city has no copy of it, and " + now.peer() + " does not answer. Start that city");
        }
        if (now.verdict() != null) {
            return Plan.waitBecause("the witness knows it, but neither city has a copy. Restore a backup");
        }
        return now.isHome() ? Plan.to(Step.FOUND) : Plan.waitBecause("it is new, and " + now.peer() + " opens it");
    }

    private static Plan toTakeOverAsync(Situation now) {
        if (!now.peerIsSound()) {
            return Plan.waitBecause(Reasons.asyncWriterLost(now));
        }
        if (!now.isHome()) {
            return Plan.waitBecause("no node of " + now.peer() + " writes it. Start one, or run: " + Reasons.move(now));
        }
        return now.isFarBehind() ? copying(now) : Plan.to(Step.PAIR);
    }

    private static Plan toOpenSync(Situation now) {
        if (now.canPairQuickly()) {
            return Plan.to(Step.PAIR);
        }
        if (now.peerIsSound() && now.isFarBehind()) {
            return copying(now);
        }
        if (now.theirs() == null && !now.own().isClaimedBy(now.city())) {
            if (now.own().sinceHeard().compareTo(TAKE_OVER_AFTER) < 0) {
                return Plan.waitBecause("the city " + now.peer() + " wrote it a moment ago");
            }
            if (now.peerContact().since().compareTo(TAKE_OVER_AFTER) < 0) {
                return Plan.waitBecause("the city " + now.peer() + " has just stopped answering");
            }
        }
        if (now.witnessAllowsSolo()) {
            return Plan.to(Step.SOLO);
        }
        return now.peerIsSound() ? Plan.to(Step.PAIR) : Plan.waitBecause(Reasons.noLeave(now));
    }

    private static Plan copying(Situation now) {
        return Plan.waitBecause("this city is still copying it from " + now.peer());
    }

    /** For the writer, between two batches: the epoch to change to, a reason to stop, or nothing. */
    public static Optional<Plan> toChange(Situation now, Mode mode) {
        if (now.isOutdated()) {
            return Optional.of(Plan.waitBecause(Reasons.outdated(now)));
        }
        if (mode == Mode.PAIRED) {
            Standing theirs = now.theirs();
            if (theirs != null) {
                boolean fenced = theirs.copy().suspect()
                        || theirs.copy().epoch() > now.own().copy().epoch();
                return fenced ? Optional.of(Plan.waitBecause(Term.fenced().getMessage())) : Optional.empty();
            }
            return Optional.of(now.witnessAllowsSolo() ? Plan.to(Step.SOLO) : Plan.waitBecause(Reasons.noLeave(now)));
        }
        if (now.suspectPeer() != null) {
            if (mode != Mode.SOLO) {
                return Optional.of(Plan.to(Step.ALONE));
            }
            return now.witnessAllowsSolo() ? Optional.of(Plan.to(Step.SOLO)) : Optional.empty();
        }
        boolean pair = mode != Mode.ASYNC
                && now.canPairQuickly()
                && now.peerContact().since().compareTo(STEADY) >= 0;
        return pair ? Optional.of(Plan.to(Step.PAIR)) : Optional.empty();
    }

    /** Whether the writer should stop, so that the Set's home can take it. */
    public static boolean shouldHandOver(Situation now, Mode mode) {
        return !now.isHome() && now.peerIsReady() && (mode == Mode.PAIRED || mode == Mode.ASYNC);
    }
}
