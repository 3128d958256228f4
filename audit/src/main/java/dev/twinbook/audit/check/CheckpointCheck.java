package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.job.Waiting;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the positions that a Set's copies claim against its log. A hash chain alone cannot show a removed tail. */
final class CheckpointCheck {
    private static final String TAIL = "the tail that %s has seen";
    private static final Pattern ANY_TAIL = Pattern.compile(TAIL.formatted("(.+)"));

    private final AuditRun run;
    private final String set;
    private final LogReader log;

    CheckpointCheck(AuditRun run, String set) {
        this.run = run;
        this.set = set;
        log = run.site.log();
    }

    /** If a finding's subject is a tail that the log lacks, the copy that has seen the tail. */
    static Optional<String> copyAhead(String subject) {
        return Optional.of(ANY_TAIL.matcher(subject)).filter(Matcher::matches).map(match -> match.group(1));
    }

    /** Whether a copy has only moved forwards since it stood at an earlier checkpoint. */
    static boolean hasPassed(Optional<Checkpoint> now, Checkpoint earlier) {
        return now.isPresent()
                && now.get().generation() == earlier.generation()
                && now.get().seq() >= earlier.seq();
    }

    /** Gives a lagging copy the time to reach a seq, if someone waits for this audit. */
    void await(String copy, Supplier<Optional<Checkpoint>> checkpoint, long seq) {
        boolean waits = !run.options.timeout().isZero() && !run.stalled;
        if (waits
                && !Waiting.untilReached(
                        copy,
                        () -> checkpoint.get().orElse(Checkpoint.START).seq(),
                        seq,
                        run.options.timeout(),
                        run.progress)) {
            run.stalled = true;
        }
    }

    /** @return the checkpoint, if the log has that event, so that the copy can be compared there */
    Optional<Checkpoint> vouch(String copy, Optional<Checkpoint> claimed) {
        LogHead head = log.head(set);
        long headSeq = head.position().seq();
        Checkpoint checkpoint = claimed.orElse(Checkpoint.START);
        if (checkpoint.seq() > headSeq && checkpoint.generation() >= head.generation()) {
            run.found(new Finding(
                    Finding.Store.LOG,
                    LogCheck.nameOf(run.site.city()),
                    set,
                    Finding.Kind.MISSING,
                    TAIL.formatted(copy),
                    "ends at seq " + headSeq,
                    "reaches seq " + checkpoint.seq(),
                    false));
            run.stood(set, copy, checkpoint.seq(), headSeq, "it is ahead of the log");
        } else if (claimed.isEmpty() || !run.site.books().checkpoints().contains(set, checkpoint)) {
            run.stood(set, copy, 0, headSeq, headSeq == 0 ? null : "it has yet to be filled from the log");
        } else {
            return claimed;
        }
        return Optional.empty();
    }
}
