package dev.twinbook.replication.cities.protocol;

import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.log.Head;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The ways to start an epoch. Each takes a new one, and throws {@link UnavailableException} if any step fails. */
public final class Opening {
    private final Members members;
    private final Copy own;
    private final Copy peer;
    private final LongUnaryOperator epochAfter;

    /** @param epochAfter gives an epoch above its argument that nobody else will ever be given */
    public Opening(Members members, LongUnaryOperator epochAfter) {
        this.members = members;
        this.own = members.own();
        this.peer = members.peer();
        this.epochAfter = epochAfter;
    }

    /** Creates a Set's two copies. One that is missing while the other has been used is a loss, not a new Set. */
    public void found() {
        CopyState mine = own.state();
        CopyState theirs = peer.state();
        Term.require(mine.isBlank() && theirs.isBlank());
        peer.readmit(theirs, 0);
        own.readmit(mine, 0);
    }

    /**
     * Rules 2 and 4.
     *
     * @param theirs the other city's copy, as seen a moment ago
     */
    public Term paired(CopyState theirs) {
        CopyState mine = own.state();
        Term.require(mine.generation() == theirs.generation());
        long epoch = epochAfter.applyAsLong(Math.max(mine.epoch(), theirs.epoch()));
        CopyState claimedOwn = own.claim(epoch).orElseThrow(Term::fenced);
        CopyState claimedPeer = peer.claim(epoch).orElseThrow(Term::fenced);
        Term.require(claimedOwn.generation() == claimedPeer.generation());
        Copying.level(own, claimedOwn, peer, claimedPeer);
        return new Term(members, Mode.PAIRED, own.head(epoch).orElseThrow(Term::fenced));
    }

    /**
     * Rules 2, 6 and 10.
     *
     * @param suspect the other city's copy, if it has been seen to be suspect before this call
     */
    public Term solo(@Nullable CopyState suspect) {
        Verdict verdict = members.witness().verdict().orElseThrow(Opening::refusedByWitness);
        CopyState mine = own.state();
        if (verdict.exposes(members.city(), mine)) {
            own.distrustBelow(verdict.epoch());
            throw new UnavailableException("this city's database is older than the witness knows it to have been");
        }
        if (!verdict.vouchesFor(members.city(), mine)) {
            throw refusedByWitness();
        }
        long epoch = epochAbove(mine, suspect);
        CopyState claimed = own.claim(epoch).orElseThrow(Term::fenced);
        if (!members.witness().grant(new Verdict(claimed.generation(), epoch, members.city()))) {
            throw refusedByWitness();
        }
        return withoutPeer(Mode.SOLO, epoch, suspect);
    }

    /** For a copy that needs nobody's leave: an async Set's writer, or one that an operator has chosen. */
    public Term alone(Mode mode, @Nullable CopyState suspect) {
        long epoch = epochAbove(own.state(), suspect);
        Term.require(own.claimAlone(epoch));
        return withoutPeer(mode, epoch, suspect);
    }

    /** Moves an async Set here without loss: pairing stops the other city and fetches all that it has. */
    public Term takeOverAsync(CopyState theirs) {
        Head head = paired(theirs).head();
        Term.require(own.makeAlone(head.epoch()));
        return new Term(members, Mode.ASYNC, head);
    }

    private Term withoutPeer(Mode mode, long epoch, @Nullable CopyState suspect) {
        Head head = own.commitStaged(epoch).orElseThrow(Term::fenced);
        if (suspect != null) {
            peer.readmit(suspect, epoch);
        }
        return new Term(members, mode, head);
    }

    private long epochAbove(CopyState mine, @Nullable CopyState suspect) {
        return epochAfter.applyAsLong(Math.max(mine.epoch(), suspect == null ? 0 : suspect.epoch()));
    }

    private static UnavailableException refusedByWitness() {
        return new UnavailableException("the witness does not let this city write by itself");
    }
}
