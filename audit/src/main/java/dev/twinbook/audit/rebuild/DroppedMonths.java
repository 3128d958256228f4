package dev.twinbook.audit.rebuild;

import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.projections.past.BatchRange;
import dev.twinbook.projections.past.Timeline;
import dev.twinbook.projections.sql.KeptMonths;
import dev.twinbook.projections.sql.MonthRebuild;
import dev.twinbook.projections.sql.TableMonth;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.event.Event;
import java.sql.SQLException;

/** Rebuilds dropped months of the SQL tables from the log, while payments go on. */
public final class DroppedMonths {
    private DroppedMonths() {}

    /** The newest first, and each in a transaction of its own. */
    public static void rebuildFrom(AuditSite site, TableMonth first, Progress progress) {
        while (true) {
            KeptMonths kept = site.database().call(KeptMonths::read);
            if (kept.has(first.start())) {
                return;
            }
            site.database().call(connection -> {
                connection.setAutoCommit(false);
                MonthRebuild rebuild = new MonthRebuild(connection, site.database(), kept);
                for (String set : site.books().bookSets()) {
                    replay(site, set, rebuild, progress);
                }
                rebuild.finish(site.books().bookSets(), progress);
                connection.commit();
                return true;
            });
        }
    }

    private static void replay(AuditSite site, String set, MonthRebuild rebuild, Progress progress)
            throws SQLException {
        Timeline timeline = new Timeline(site.database());
        long lastSeq = timeline.seqAt(set, rebuild.month.end().minusNanos(1));
        Position start = timeline.lastAt(set, rebuild.month.start().minusNanos(1), lastSeq);
        MonthRebuild.OfSet rows = rebuild.new OfSet(set);
        BatchRange batches = new BatchRange(site.log(), set, start, lastSeq);
        while (batches.hasNext()) {
            Batch batch = batches.next();
            for (Event event : site.log().batchReader().events(batch)) {
                rows.add(event);
            }
            progress.at(
                    "rebuilding " + rebuild.month + " of " + set, batch.lastSeq() - start.seq(), lastSeq - start.seq());
        }
        rows.flush();
    }
}
