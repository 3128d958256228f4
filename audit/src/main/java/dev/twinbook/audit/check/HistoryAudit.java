package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.replay.EventRows;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.projections.sql.DaySums;
import dev.twinbook.projections.sql.DaySumsCheck;
import dev.twinbook.projections.sql.IndexCheck;
import dev.twinbook.projections.sql.KeptMonths;
import dev.twinbook.projections.sql.QueryIndex;
import dev.twinbook.projections.sql.TableAccess;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.event.Event;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Reads every log from its start, and checks what is kept of each event. */
final class HistoryAudit {
    private final AuditRun run;
    private final AuditSite site;
    private final MoneyCheck money;
    private final Set<String> whole = new HashSet<>();

    HistoryAudit(AuditRun run) {
        this.run = run;
        site = run.site;
        money = new MoneyCheck(run);
    }

    /** @param consistent whether the cut is, so that money between Sets can be checked */
    void run(Cut cut, boolean consistent) {
        List<String> sets = site.books().allSets();
        sets.forEach(set -> run.attempt(
                LogCheck.nameOf(site.city()), () -> check(set, cut.end(set).seq())));
        if (consistent && whole.containsAll(sets)) {
            money.finish(cut);
        }
    }

    private void check(String set, long cutSeq) {
        Optional<Long> tablesSeq = tablesSeq(set, cutSeq);
        long expectedSeq = tablesSeq.orElse(0L);
        KeptMonths kept = site.database().call(KeptMonths::read);
        List<HistoryTable<?>> tables = EventRows.ALL.stream()
                .<HistoryTable<?>>map(rows -> new HistoryTable<>(run, set, rows, kept))
                .toList();
        IndexCheck index = new IndexCheck(site.database(), set);
        Optional<DaySumsCheck> daySums = tablesSeq.map(seq -> new DaySumsCheck(site.database(), set));
        Consumer<Batch> expect = batch -> {
            for (Event event : site.log().batchReader().events(batch)) {
                if (event.seq() <= cutSeq) {
                    money.add(event);
                }
                index.expect(event);
                daySums.ifPresent(sums -> sums.expect(event));
                if (event.seq() <= expectedSeq) {
                    tables.forEach(table -> table.expect(event));
                }
            }
        };
        run.all(List.of(
                () -> {
                    if (new LogCheck(run, site.city(), site.log(), set).walk(expect)) {
                        whole.add(set);
                    }
                },
                () -> tablesSeq.ifPresent(
                        seq -> run.attempt(SqlView.COPY, () -> tables.forEach(table -> table.readStored(seq))))));
        if (whole.contains(set)) {
            run.attempt(SqlView.COPY, () -> tables.forEach(HistoryTable::compare));
            daySums.ifPresent(sums -> run.attempt(SqlView.COPY, () -> checkDaySums(set, sums)));
            run.attempt(SqlView.COPY, () -> compare(index, set));
        }
    }

    private void compare(IndexCheck index, String set) {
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
    private void checkDaySums(String set, DaySumsCheck check) {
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

    private Optional<Long> tablesSeq(String set, long cutSeq) {
        if (set.equals(Names.CONTROL_SET)) {
            return Optional.empty();
        }
        CheckpointCheck checkpoints = new CheckpointCheck(run, set);
        TableAccess access = new TableAccess(site.database(), set);
        checkpoints.await(SqlView.COPY, access::checkpoint, cutSeq);
        return checkpoints.vouch(SqlView.COPY, access.checkpoint()).map(Checkpoint::seq);
    }

    void checkOtherCities() {
        site.otherCities().forEach((city, database) -> {
            try {
                for (String set : site.books().allSets()) {
                    LogCheck theirs = new LogCheck(run, city, new PostgresLog(database), set);
                    if (theirs.walk(batch -> {}) && whole.contains(set)) {
                        theirs.compareWith(site.city(), site.log());
                    }
                }
            } catch (UnavailableException e) {
                // This city's audit is complete without the other city's log, and that city has an audit of its own.
                site.books().bookSets().forEach(set -> run.stood(set, LogCheck.nameOf(city), 0, 0, e.getMessage()));
            }
        });
    }
}
