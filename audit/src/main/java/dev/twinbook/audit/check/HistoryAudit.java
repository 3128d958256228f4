package dev.twinbook.audit.check;

import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.event.Event;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** Reads every log from its start, and checks what is kept of each event. */
final class HistoryAudit {
    /** Checks a Set's state by a replay, and passes on the batches that it applies, so that each is decoded once. */
    interface Replayer {
        void run(String set, BiConsumer<Batch, List<Event>> listener);
    }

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
    void run(Cut cut, boolean consistent, Replayer replay) {
        List<String> sets = site.books().allSets();
        sets.forEach(set -> run.attempt(
                LogCheck.nameOf(site.city()), () -> check(set, cut.end(set).seq(), replay)));
        if (consistent && whole.containsAll(sets)) {
            money.finish(cut);
        }
    }

    private void check(String set, long cutSeq, Replayer replay) {
        SetHistory history;
        try {
            history = new SetHistory(run, set, cutSeq, money);
        } catch (UnavailableException e) {
            // Tables that cannot be read keep no other copy from being checked.
            replay.run(set, (batch, events) -> {});
            throw e;
        }
        run.all(List.of(
                () -> {
                    replayInto(history, set, replay);
                    if (history.expectTheRest()) {
                        whole.add(set);
                    }
                },
                history::readStored));
        if (whole.contains(set)) {
            history.compare();
        }
    }

    private void replayInto(SetHistory history, String set, Replayer replay) {
        if (!run.options.parallel()) {
            replay.run(set, history::expectReplayed);
            return;
        }
        try (BatchPipe pipe = new BatchPipe(history::expectReplayed)) {
            replay.run(set, pipe);
            pipe.drain();
        }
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
