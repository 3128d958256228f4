package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.UnavailableException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks one city's copy of one Set's log: each batch's hash, each link, and the head. */
final class LogCheck {
    private static final int MAX_NAMED = 1_000;

    private final AuditRun run;
    private final String city;
    private final LogReader log;
    private final String set;
    private final LogHead head;
    private Position reached = Position.START;
    private int faults;

    LogCheck(AuditRun run, String city, LogReader log, String set) {
        this.run = run;
        this.city = city;
        this.log = log;
        this.set = set;
        head = log.head(set);
    }

    static String nameOf(String city) {
        return "log in " + city;
    }

    /**
     * Lets the walk start after a batch that the caller has found intact.
     *
     * @return false if that is not the next batch of the walk
     */
    boolean skip(Batch intact) {
        boolean isNext = intact.start().equals(reached)
                && reached.seq() < head.position().seq();
        if (isNext) {
            reached = intact.end();
        }
        return isNext;
    }

    /**
     * Goes on past damage, so that every damaged batch is named.
     *
     * @param reader gets the batches before the first fault
     * @return whether the log is whole
     */
    boolean walk(Consumer<Batch> reader) {
        long end = head.position().seq();
        boolean linkIsKnown = true;
        while (reached.seq() < end && faults < MAX_NAMED) {
            List<Batch> page = log.page(set, reached.seq());
            if (page.isEmpty()) {
                break;
            }
            for (Batch batch : page) {
                if (reached.seq() < end) {
                    linkIsKnown = check(batch, linkIsKnown);
                    if (faults == 0) {
                        reader.accept(batch);
                    }
                    reached = batch.end();
                    run.progress.at("reading the " + nameOf(city) + " of " + set, reached.seq(), end);
                }
            }
        }
        if (faults < MAX_NAMED) {
            checkHead(linkIsKnown);
        }
        return faults == 0;
    }

    /** @return whether the batch is intact, so that the next must follow it */
    private boolean check(Batch batch, boolean linkIsKnown) {
        try {
            batch.requireIntact();
        } catch (DamagedLogException e) {
            fault(
                    Finding.Kind.DAMAGED,
                    describe(batch),
                    "content that does not match its hash",
                    "hash " + batch.hash());
            return false;
        }
        if (linkIsKnown && batch.firstSeq() > reached.seq() + 1) {
            missing(reached.seq() + 1, batch.firstSeq() - 1);
        } else if (linkIsKnown && !batch.start().equals(reached)) {
            fault(
                    Finding.Kind.DAMAGED,
                    describe(batch),
                    "follows " + describe(batch.start()),
                    "follows " + describe(reached));
        }
        return true;
    }

    private void checkHead(boolean lastIsIntact) {
        if (reached.seq() < head.position().seq()) {
            missing(reached.seq() + 1, head.position().seq());
        } else if (lastIsIntact && !reached.equals(head.position())) {
            fault(Finding.Kind.DAMAGED, "the head", describe(head.position()), describe(reached));
        } else {
            // A batch commits together with its head, so the head is read second.
            log.page(set, reached.seq()).stream()
                    .findFirst()
                    .filter(next -> next.lastSeq() > log.head(set).position().seq())
                    .ifPresent(next -> fault(Finding.Kind.EXTRA, describe(next), "lies beyond the head", null));
        }
    }

    /** Two whole chains are the same up to any batch that they share. */
    void compareWith(String otherCity, LogReader other) {
        LogHead theirs = other.head(set);
        long seq = head.position().seq();
        boolean sameGeneration = theirs.generation() == head.generation();
        long shared = Math.min(seq, theirs.position().seq());
        Optional<Batch> here = log.batchAt(set, shared);
        Optional<Batch> there = other.batchAt(set, shared);
        if (sameGeneration
                && here.isPresent()
                && there.isPresent()
                && !here.get().hash().equals(there.get().hash())) {
            fault(
                    Finding.Kind.WRONG,
                    describe(here.get()),
                    "hash " + here.get().hash(),
                    "hash " + there.get().hash() + " in " + otherCity);
        }
        run.stood(
                set, nameOf(city), seq, theirs.position().seq(), sameGeneration ? null : "it is in another generation");
    }

    private void missing(long firstSeq, long lastSeq) {
        fault(Finding.Kind.MISSING, "the stretch of seqs " + firstSeq + " to " + lastSeq, null, null);
    }

    private void fault(Finding.Kind kind, String subject, @Nullable String found, @Nullable String expected) {
        if (log.head(set).generation() != head.generation()) {
            throw new UnavailableException("the Set " + set + " began a new generation during the audit");
        }
        faults++;
        run.found(new Finding(Finding.Store.LOG, nameOf(city), set, kind, subject, found, expected, false));
    }

    private static String describe(Batch batch) {
        return "the batch of seqs " + batch.firstSeq() + " to " + batch.lastSeq();
    }

    private static String describe(Position position) {
        return "seq " + position.seq() + " with hash " + position.hash();
    }
}
