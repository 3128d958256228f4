package dev.twinbook.audit.check;

import dev.twinbook.audit.cut.Cut;
import dev.twinbook.audit.cut.Cuts;
import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.job.AuditSite;
import dev.twinbook.audit.job.Scratch;
import dev.twinbook.audit.replay.Family;
import dev.twinbook.audit.replay.Replay;
import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.log.DamagedLogException;
import dev.twinbook.ledger.rules.Fold;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.state.DamagedStateException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The two kinds of audit. */
public final class Auditor {
    /** A quick audit leaves larger families to the full one, so that accounts are compared often. */
    private static final int MOST_IN_A_QUICK_AUDIT = 100_000;

    private static final Duration LONGEST_QUICK_REPLAY = Duration.ofSeconds(20);

    private final Pass pass;
    private final AuditSite site;
    private final Cuts cuts;

    public Auditor(Pass pass, Cuts cuts) {
        this.pass = pass;
        this.cuts = cuts;
        site = pass.site;
    }

    /** Everything, from the start of every log. */
    public Summary full() {
        Optional<Cut> consistent = consistentCut();
        Cut cut = consistent.orElseGet(cuts::heads);
        HistoryAudit history = new HistoryAudit(pass);
        pass.all(List.of(
                () -> {
                    history.run(cut, consistent.isPresent());
                    history.checkOtherCities();
                },
                () -> site.allSets().forEach(set -> replayAfresh(set, cut, !set.equals(Names.CONTROL_SET))),
                () -> pass.attempt(TopicCheck.COPY, new TopicCheck(pass)::run)));
        return pass.summary(cut);
    }

    /** Only what this node keeps for itself. */
    public Summary ownState() {
        Cut cut = cuts.heads();
        site.allSets().forEach(set -> replayAfresh(set, cut, false));
        return pass.summary(cut);
    }

    /** @param shared whether to check the copies that the city's nodes share, too */
    public Summary quick(boolean shared) {
        if (shared) {
            compareLatestImages();
        }
        glanceAtOwnState();
        return pass.summary(cuts.heads());
    }

    /** Those in Redis and SQL, against a replay that is kept from one time to the next. */
    private void compareLatestImages() {
        site.bookSets()
                .forEach(set -> onLog(set, () -> {
                    Path folder = site.folder().resolve("replays").resolve(set);
                    try (Replay replay = new Replay(set, site.log(), folder, Family::keepImages)) {
                        if (!site.log().holds(set, replay.position())) {
                            replay.state().erase();
                        }
                        long endNanos = System.nanoTime() + LONGEST_QUICK_REPLAY.toNanos();
                        Map<Family<?>, Boolean> large = new HashMap<>(Map.of(Family.ACCOUNTS, false));
                        new StateAudit(pass, replay, () -> System.nanoTime() - endNanos < 0)
                                .compareWithProjections(
                                        List.of(),
                                        family -> !large.computeIfAbsent(
                                                family,
                                                each -> each.hasMoreThan(MOST_IN_A_QUICK_AUDIT, replay.state())));
                    } catch (DamagedStateException e) {
                        Scratch.remove(folder);
                        throw new UnavailableException("the audit's own replay is made anew, as " + e.getMessage(), e);
                    }
                }));
    }

    /** That each writer's folder is still there, and has seen nothing that the log lacks. */
    private void glanceAtOwnState() {
        site.allSets()
                .forEach(set -> onLog(set, () -> {
                    try (WriterCopy writer = new WriterCopy(pass, set)) {
                        new Marks(pass, set).vouch(writer.name(), writer.mark());
                    }
                }));
    }

    private Optional<Cut> consistentCut() {
        try {
            return Optional.of(cuts.now(pass.progress));
        } catch (DamagedLogException namedByTheLogCheck) {
            return Optional.empty();
        }
    }

    private void replayAfresh(String set, Cut cut, boolean withProjections) {
        onLog(set, () -> {
            try (Scratch scratch = site.scratch();
                    Replay replay = new Replay(set, site.log(), scratch.resolve("replay"), Fold::apply);
                    WriterCopy writer = new WriterCopy(pass, set)) {
                StateAudit audit = new StateAudit(pass, replay, () -> true);
                if (withProjections) {
                    audit.compareWithProjections(List.of(writer), family -> true);
                    new ContentCheck(pass, set).run();
                } else {
                    audit.compare(List.of(writer));
                }
                audit.checkSums(cut.end(set).seq());
            }
        });
    }

    /** Nothing is compared with a log past its damage, nor mended from it. */
    private void onLog(String set, Runnable check) {
        String log = LogCheck.nameOf(site.city());
        pass.attempt(log, () -> {
            long generation = site.log().head(set).generation();
            try {
                check.run();
            } catch (DamagedLogException e) {
                if (site.log().head(set).generation() != generation) {
                    throw new UnavailableException("the Set " + set + " began a new generation during the audit", e);
                }
                pass.found(new Finding(
                        Finding.Store.LOG,
                        log,
                        set,
                        Finding.Kind.DAMAGED,
                        "the replay of " + set,
                        e.getMessage(),
                        null,
                        false));
            }
        });
    }
}
