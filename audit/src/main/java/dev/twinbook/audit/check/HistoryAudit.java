package dev.twinbook.audit.check;

import dev.twinbook.audit.cut.Cut;
import dev.twinbook.audit.job.AuditSite;
import dev.twinbook.audit.replay.EventRows;
import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.replication.projection.Mark;
import dev.twinbook.replication.sql.TableAccess;
import dev.twinbook.schemas.event.Event;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads every log from its start, and checks what is kept of each event. */
final class HistoryAudit {
    private final Pass pass;
    private final AuditSite site;
    private final MoneyCheck money;
    private final Set<String> whole = new HashSet<>();

    HistoryAudit(Pass pass) {
        this.pass = pass;
        site = pass.site;
        money = new MoneyCheck(pass);
    }

    /** @param consistent whether the cut is, so that money between Sets can be checked */
    void run(Cut cut, boolean consistent) {
        List<String> sets = site.allSets();
        sets.forEach(set -> pass.attempt(
                LogCheck.nameOf(site.city()), () -> check(set, cut.end(set).seq())));
        if (consistent && whole.containsAll(sets)) {
            money.finish(cut);
        }
    }

    private void check(String set, long cutSeq) {
        Optional<Long> tablesSeq = tablesSeq(set, cutSeq);
        long expectedSeq = tablesSeq.orElse(0L);
        List<HistoryTable<?>> tables = EventRows.ALL.stream()
                .<HistoryTable<?>>map(rows -> new HistoryTable<>(pass, set, rows))
                .toList();
        boolean intact = new LogCheck(pass, site.city(), site.log(), set).walk(batch -> {
            for (Event event : site.log().batchReader().events(batch)) {
                if (event.seq() <= cutSeq) {
                    money.add(event);
                }
                if (event.seq() <= expectedSeq) {
                    tables.forEach(table -> table.expect(event));
                }
            }
        });
        if (intact) {
            whole.add(set);
            tablesSeq.ifPresent(seq -> pass.attempt(SqlShelf.COPY, () -> tables.forEach(table -> table.compare(seq))));
        }
    }

    private Optional<Long> tablesSeq(String set, long cutSeq) {
        if (set.equals(Names.CONTROL_SET)) {
            return Optional.empty();
        }
        Marks marks = new Marks(pass, set);
        TableAccess access = new TableAccess(site.database(), set);
        marks.await(SqlShelf.COPY, access::mark, cutSeq);
        return marks.vouch(SqlShelf.COPY, access.mark()).map(Mark::seq);
    }

    void checkOtherCities() {
        site.otherCities().forEach((city, database) -> {
            try {
                for (String set : site.allSets()) {
                    LogCheck theirs = new LogCheck(pass, city, new PostgresLog(database), set);
                    if (theirs.walk(batch -> {}) && whole.contains(set)) {
                        theirs.compareWith(site.city(), site.log());
                    }
                }
            } catch (UnavailableException e) {
                // This city's audit is whole without it, and that city has an audit of its own.
                site.bookSets().forEach(set -> pass.stood(set, LogCheck.nameOf(city), 0, 0, e.getMessage()));
            }
        });
    }
}
