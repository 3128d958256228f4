package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.job.Waiting;
import dev.twinbook.ledger.log.Head;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.replication.projection.Mark;
import java.util.Optional;
import java.util.function.Supplier;

/** Holds the positions that a Set's copies claim against its log. A hash chain alone cannot show a removed tail. */
final class Marks {
    private final Pass pass;
    private final String set;
    private final LogReader log;

    Marks(Pass pass, String set) {
        this.pass = pass;
        this.set = set;
        log = pass.site.log();
    }

    /** Whether a copy has only moved forwards since it stood at an earlier mark. */
    static boolean hasPassed(Optional<Mark> now, Mark earlier) {
        return now.isPresent()
                && now.get().generation() == earlier.generation()
                && now.get().seq() >= earlier.seq();
    }

    /** Gives a lagging copy the time to reach a seq, if someone waits for this audit. */
    void await(String copy, Supplier<Optional<Mark>> mark, long seq) {
        boolean waits = !pass.manner.patience().isZero() && !pass.stalled;
        if (waits
                && !Waiting.untilReached(
                        copy, () -> mark.get().orElse(Mark.START).seq(), seq, pass.manner.patience(), pass.progress)) {
            pass.stalled = true;
        }
    }

    /** @return the mark, if the log has that event, so that the copy can be compared there */
    Optional<Mark> vouch(String copy, Optional<Mark> claimed) {
        Head head = log.head(set);
        long headSeq = head.position().seq();
        Mark mark = claimed.orElse(Mark.START);
        if (mark.seq() > headSeq && mark.generation() >= head.generation()) {
            pass.found(new Finding(
                    Finding.Store.LOG,
                    LogCheck.nameOf(pass.site.city()),
                    set,
                    Finding.Kind.MISSING,
                    "the tail that " + copy + " has seen",
                    "ends at seq " + headSeq,
                    "reaches seq " + mark.seq(),
                    false));
            pass.stood(set, copy, mark.seq(), headSeq, "it is ahead of the log");
        } else if (claimed.isEmpty() || !pass.site.marks().contains(set, mark)) {
            pass.stood(set, copy, 0, headSeq, headSeq == 0 ? null : "it has yet to be filled from the log");
        } else {
            return claimed;
        }
        return Optional.empty();
    }
}
