package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.replay.EventRows;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.sql.DaySums;
import dev.twinbook.projections.sql.DaySumsCheck;
import dev.twinbook.projections.sql.IndexCheck;
import dev.twinbook.projections.sql.KeptMonths;
import dev.twinbook.projections.sql.QueryIndex;
import dev.twinbook.projections.sql.TableAccess;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.event.Event;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks one Set's log, and what the SQL tables keep of each of its events. */
final class SetHistory {
    private final AuditRun run;
    private final AuditSite site;
    private final String set;
    private final long cutSeq;
    private final MoneyCheck money;
    private final Optional<Long> tablesSeq;
    private final List<HistoryTable<?>> tables;
    private final IndexCheck index;
    private final Optional<DaySumsCheck> daySums;
    private final LogCheck log;
    /** Once part of a batch is expected and the rest is not, nothing can be compared. */
    private @Nullable UnavailableException failure;

    SetHistory(AuditRun run, String set, long cutSeq, MoneyCheck money) {
        this.run = run;
        this.set = set;
        this.cutSeq = cutSeq;
        this.money = money;
        site = run.site;
        tablesSeq = awaitTables();
        KeptMonths kept = site.database().call(KeptMonths::read);
        tables = EventRows.ALL.stream()
                .<HistoryTable<?>>map(rows -> new HistoryTable<>(run, set, rows, kept))
                .toList();
        index = new IndexCheck(site.database(), set);
        daySums = tablesSeq.map(seq -> new DaySumsCheck(site.database(), set));
        // The log's head is read last, so that it covers all that the tables have.
        log = new LogCheck(run, site.city(), site.log(), set);
    }

    /** Takes an intact batch from a replay, which may stop early or start again. */
    void expectReplayed(Batch batch, List<Event> events) {
        try {
            if (failure == null && log.skip(batch)) {
                events.forEach(this::expect);
            }
        } catch (UnavailableException e) {
            failure = e;
        }
    }

    /**
     * Reads the batches that the replay has not passed on.
     *
     * @return whether the log is whole
     */
    boolean expectTheRest() {
        if (failure != null) {
            throw failure;
        }
        return log.walk(batch -> site.log().batchReader().events(batch).forEach(this::expect));
    }

    private void expect(Event event) {
        if (event.seq() <= cutSeq) {
            money.add(event);
        }
        index.expect(event);
        daySums.ifPresent(sums -> sums.expect(event));
        if (event.seq() <= tablesSeq.orElse(0L)) {
            tables.forEach(table -> table.expect(event));
        }
    }

    /** Another thread may call this while events are expected. */
    void readStored() {
        tablesSeq.ifPresent(seq -> run.attempt(SqlView.COPY, () -> tables.forEach(table -> table.readStored(seq))));
    }

    /** To be called once the log is known to be whole. */
    void compare() {
        run.attempt(SqlView.COPY, () -> tables.forEach(HistoryTable::compare));
        daySums.ifPresent(sums -> run.attempt(SqlView.COPY, () -> checkDaySums(sums)));
        run.attempt(SqlView.COPY, this::compareIndex);
    }

    private void compareIndex() {
        run.foundTogether(
                index.differences().stream()
                        .map(wrong -> new Finding(
                                Finding.Store.SQL,
                                SqlView.COPY,
                                set,
                                Finding.Kind.WRONG,
                                "the rows from seq %d on in %s".formatted(wrong.seq(), wrong.table()),
                                null,
                                null,
                                false))
                        .toList(),
                () -> new QueryIndex(site.database(), set).refill(run.progress));
    }

    /**
     * Day sums that differ from the log's are compared with the entries, which were just compared with the log: a dropped
     * month may be the reason. Once cleared, they are summed anew.
     */
    private void checkDaySums(DaySumsCheck check) {
        DaySums sums = new DaySums(site.log(), set);
        TableAccess access = new TableAccess(site.database(), set);
        if (access.snapshot((connection, checkpoint) -> sums.seq(connection)
                        <= checkpoint.orElse(Checkpoint.START).seq())
                && (check.agreesWithTheLog() || sums.isRight(site.database(), run.progress))) {
            return;
        }
        String found = "other sums";
        String expected = "the sums of books.entries";
        Finding finding = new Finding(
                Finding.Store.SQL,
                SqlView.COPY,
                set,
                Finding.Kind.of(found, expected),
                "the rows of books.day_sums",
                found,
                expected,
                false);
        run.foundTogether(
                List.of(finding),
                () -> access.exclusively((connection, checkpoint) -> {
                    DaySums.clear(connection, set);
                    return true;
                }));
    }

    private Optional<Long> awaitTables() {
        if (set.equals(Names.CONTROL_SET)) {
            return Optional.empty();
        }
        CheckpointCheck checkpoints = new CheckpointCheck(run, set);
        TableAccess access = new TableAccess(site.database(), set);
        checkpoints.await(SqlView.COPY, access::checkpoint, cutSeq);
        return checkpoints.vouch(SqlView.COPY, access.checkpoint()).map(Checkpoint::seq);
    }
}
