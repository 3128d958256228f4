package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.replay.Replay;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.rules.Fold;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.state.DamagedStateException;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.projections.cut.Cuts;
import dev.twinbook.projections.past.EntityType;
import dev.twinbook.projections.redis.CacheServer;
import dev.twinbook.projections.redis.RedisOverview;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.TempFolder;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.event.Event;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The two kinds of audit. */
public final class Auditor {
    /** A quick audit skips an entity type with more entities than this, so that accounts are compared often. */
    private static final int MAX_IN_A_QUICK_AUDIT = 100_000;

    private static final Duration MAX_QUICK_REPLAY = Duration.ofSeconds(20);

    private final AuditRun run;
    private final AuditSite site;
    private final Cuts cuts;

    public Auditor(AuditRun run, Cuts cuts) {
        this.run = run;
        this.cuts = cuts;
        site = run.site;
    }

    /** Checks every copy, from the start of every log. */
    public AuditSummary full() {
        Optional<Cut> consistent = consistentCut();
        Cut cut = consistent.orElseGet(cuts::heads);
        HistoryAudit history = new HistoryAudit(run);
        run.all(List.of(
                () -> {
                    history.run(
                            cut,
                            consistent.isPresent(),
                            (set, listener) -> replayAfresh(set, cut, !set.equals(Names.CONTROL_SET), listener));
                    history.checkOtherCities();
                },
                this::checkTopic));
        noteIdleReplicas(cut);
        run.closeWhatIsRight(true);
        return run.summary(cut);
    }

    private void checkTopic() {
        if (site.kafka() != null) {
            run.attempt(TopicCheck.COPY, new TopicCheck(run)::run);
        }
    }

    /** The master names only the replicas that follow it, so the comparison never meets the others. */
    private void noteIdleReplicas(Cut cut) {
        RedisSettings redis = site.redis();
        if (redis == null) {
            return;
        }
        for (RedisOverview.Server server : RedisOverview.of(redis).servers()) {
            if (server.role().equals("replica") && !server.isWorking()) {
                String why = server.problem() == null ? "it does not follow the master" : "it does not answer";
                cut.ofBooks()
                        .forEach(end ->
                                run.stood(end.set(), CacheServer.nameOfReplica(server.address()), 0, end.seq(), why));
            }
        }
    }

    /** Checks only what this node keeps for itself. */
    public AuditSummary ownState() {
        Cut cut = cuts.heads();
        site.books().allSets().forEach(set -> replayAfresh(set, cut, false, (batch, events) -> {}));
        run.closeWhatIsRight(false);
        return run.summary(cut);
    }

    /** @param shared whether to check the copies that the city's nodes share, too */
    public AuditSummary quick(boolean shared) {
        if (shared) {
            compareLatestSnapshots();
        }
        glanceAtOwnState();
        return run.summary(cuts.heads());
    }

    /** Checks the snapshots in Redis and SQL against a replay that is kept from one time to the next. */
    private void compareLatestSnapshots() {
        site.books()
                .bookSets()
                .forEach(set -> onLog(set, () -> {
                    Path folder = site.folder().resolve("replays").resolve(set);
                    try (Replay replay = new Replay(set, site.log(), folder, EntityType::keepSnapshots)) {
                        if (!site.log().holds(set, replay.position())) {
                            replay.state().erase();
                        }
                        MonotonicTime deadline = MonotonicTime.in(MAX_QUICK_REPLAY);
                        Map<EntityType<?>, Boolean> large = new HashMap<>(Map.of(EntityType.ACCOUNTS, false));
                        new StateAudit(run, replay, () -> !deadline.hasPassed())
                                .compareWithProjections(
                                        List.of(),
                                        entityType -> !large.computeIfAbsent(
                                                entityType,
                                                each -> each.hasMoreThan(MAX_IN_A_QUICK_AUDIT, replay.state())));
                    } catch (DamagedStateException e) {
                        TempFolder.remove(folder);
                        throw new UnavailableException("the audit's own replay is made anew, as " + e.getMessage(), e);
                    }
                }));
    }

    /** Checks that each writer's folder is still there, and has seen nothing that the log lacks. */
    private void glanceAtOwnState() {
        site.books()
                .allSets()
                .forEach(set -> onLog(set, () -> {
                    try (WriterCopy writer = new WriterCopy(run, set)) {
                        new CheckpointCheck(run, set).vouch(writer.name(), writer.checkpoint());
                    }
                }));
    }

    private Optional<Cut> consistentCut() {
        try {
            return Optional.of(cuts.now(run.progress));
        } catch (DamagedLogException namedByTheLogCheck) {
            return Optional.empty();
        }
    }

    private void replayAfresh(String set, Cut cut, boolean withProjections, BiConsumer<Batch, List<Event>> listener) {
        onLog(set, () -> {
            try (TempFolder scratch = site.scratch();
                    Replay replay = new Replay(set, site.log(), scratch.resolve("replay"), Fold::apply);
                    WriterCopy writer = new WriterCopy(run, set)) {
                replay.afterEachBatch(listener);
                StateAudit audit = new StateAudit(run, replay, () -> true);
                if (withProjections) {
                    audit.compareWithProjections(List.of(writer), entityType -> true);
                    if (site.redis() != null) {
                        new ContentCheck(run, set).run();
                    }
                } else {
                    audit.compare(List.of(writer));
                }
                audit.checkSums(cut.end(set).seq());
            }
        });
    }

    /** Nothing is compared with a log past its damage, nor repaired from it. */
    private void onLog(String set, Runnable check) {
        String log = LogCheck.nameOf(site.city());
        run.attempt(log, () -> {
            long generation = site.log().head(set).generation();
            try {
                check.run();
            } catch (DamagedLogException e) {
                if (site.log().head(set).generation() != generation) {
                    throw new UnavailableException("the Set " + set + " began a new generation during the audit", e);
                }
                run.found(new Finding(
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
