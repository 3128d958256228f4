package dev.twinbook.audit.rebuild;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces the damaged and missing batches of this city's log with another city's. Only an operator asks for this. */
public final class LogRepair {
    private static final String OVERLAPS = "set_name = ? and last_seq between ? and ?";

    private final AuditSite site;
    private final String set;
    private final String city;
    private final LogReader source;
    private final Progress progress;
    private final List<Finding> repaired = new ArrayList<>();

    /** @throws IllegalArgumentException for an unknown Set or city */
    public LogRepair(AuditSite site, String set, String city, Progress progress) {
        Database other = site.otherCities().get(city);
        if (other == null) {
            throw new IllegalArgumentException("'" + city + "' is not another city of this deployment; those are "
                    + site.otherCities().keySet());
        }
        if (!site.books().allSets().contains(set)) {
            throw new IllegalArgumentException("no Set is named '" + set + "'; the Sets are "
                    + site.books().allSets());
        }
        this.site = site;
        this.set = set;
        this.city = city;
        this.progress = progress;
        source = new PostgresLog(other);
    }

    /**
     * @return what was replaced
     * @throws DamagedLogException before any change, unless the other city's chain is whole and is the same history
     */
    public List<Finding> run() {
        LogHead theirs = source.head(set);
        LogHead ours = site.log().head(set);
        long end = theirs.position().seq();
        requireWholeThere(theirs.position());
        if (ours.generation() != theirs.generation() || !isSameHistory(ours.position(), theirs.position())) {
            throw new DamagedLogException(
                    set,
                    Math.min(end, ours.position().seq()),
                    "the log in " + city + " does not lead to this city's head, so nothing was copied");
        }
        Deque<Batch> here = new ArrayDeque<>();
        source.follow(set, Position.START, end, batch -> {
            if (here.isEmpty() || here.getFirst().lastSeq() != batch.lastSeq()) {
                here.clear();
                here.addAll(site.log().page(set, batch.firstSeq() - 1));
            }
            if (!isSame(here.pollFirst(), batch)) {
                replace(batch, ours.generation());
            }
            progress.at("comparing with the log in " + city, batch.lastSeq(), end);
        });
        return repaired;
    }

    private void requireWholeThere(Position head) {
        try {
            Position reached = source.follow(
                    set,
                    Position.START,
                    head.seq(),
                    batch -> progress.at("checking the log in " + city, batch.lastSeq(), head.seq()));
            if (!reached.equals(head)) {
                throw new DamagedLogException(set, reached.seq() + 1, "it does not reach its head");
            }
        } catch (DamagedLogException e) {
            throw new DamagedLogException(
                    set, head.seq(), "nothing was copied, since in " + city + " " + e.getMessage());
        }
    }

    /** A hash covers all earlier batches, so one shared position proves that the logs have the same history. */
    private boolean isSameHistory(Position ours, Position theirs) {
        return ours.seq() <= theirs.seq()
                ? source.holds(set, ours)
                : site.log().follow(set, theirs, ours.seq(), batch -> {}).equals(ours);
    }

    private static boolean isSame(@Nullable Batch ours, Batch theirs) {
        try {
            if (ours != null) {
                ours.requireIntact();
            }
            return ours != null && ours.hash().equals(theirs.hash());
        } catch (DamagedLogException e) {
            return false;
        }
    }

    private void replace(Batch batch, long generation) {
        boolean done = site.database().call(connection -> {
            connection.setAutoCommit(false);
            // Past the head, batches are appended in the usual way, when the cities copy from each other.
            if (Database.execute(
                            connection,
                            "update ledger.heads set seq = seq where set_name = ? and generation = ? and seq >= ?",
                            set,
                            generation,
                            batch.lastSeq())
                    == 0) {
                return false;
            }
            Database.execute(connection, """
                    with old as (delete from ledger.log where %s returning *)
                    insert into audit.replaced_batches (from_city, batch) select ?, to_jsonb(old) from old""".formatted(OVERLAPS), set, batch.firstSeq(), batch.lastSeq(), city);
            PostgresLog.insert(connection, List.of(batch));
            connection.commit();
            return true;
        });
        if (done) {
            repaired.add(new Finding(
                    Finding.Store.LOG,
                    "log in " + site.city(),
                    set,
                    Finding.Kind.DAMAGED,
                    "the batch of seqs " + batch.firstSeq() + " to " + batch.lastSeq(),
                    "see audit.replaced_batches",
                    "hash " + batch.hash() + " from " + city,
                    true));
        }
    }
}
