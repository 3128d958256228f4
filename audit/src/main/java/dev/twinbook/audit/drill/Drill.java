package dev.twinbook.audit.drill;

import dev.twinbook.audit.backup.BackedUpLogs;
import dev.twinbook.audit.replay.Replay;
import dev.twinbook.audit.restore.Restore;
import dev.twinbook.audit.restore.RestorePoint;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.projections.past.EntityType;
import dev.twinbook.projections.redis.CacheServer;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.projections.sql.QueryIndex;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.Waiting;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Restores a backup into a throw-away city, lets its pipeline run, and compares what comes out with the backup. */
public final class Drill {
    /** A city of one node, whose servers hold nothing else. */
    public interface Stage {
        String city();

        Database database();

        RedisSettings redis();

        /** Returns once the node listens. */
        void start();

        /** How far the node's writer of a Set has come. */
        long writerSeq(String set);

        /** Stops the node cleanly, and leaves the servers running. */
        void stopNode();

        Path stateFolder(String set);
    }

    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final Stage stage;
    private final Path scratch;
    private final Progress progress;
    private final DrillDifferences differences = new DrillDifferences();

    public Drill(Stage stage, Path scratch, Progress progress) {
        this.stage = stage;
        this.scratch = scratch;
        this.progress = progress;
    }

    /** @param startedAt when the backup was first read */
    public DrillReport run(BackedUpLogs backup, String source, Instant startedAt) {
        RestorePoint point = RestorePoint.in(backup, null, progress).gatheredIn(stage.city());
        Restore.Result restored = new Restore(point, Map.of(stage.city(), stage.database()), null).run(progress);
        stage.start();
        List<DrillReport.SetResult> sets = new ArrayList<>();
        double secondsToRecover;
        try (CacheServer redis = new CacheServer(stage.redis())) {
            point.cut().ofBooks().forEach(end -> awaitRecovery(end, redis));
            secondsToRecover = secondsSince(startedAt);
            stage.stopNode();
            point.cut().ofBooks().forEach(end -> sets.add(compare(backup, end, redis)));
        }
        Instant newest = restored.newestEvent();
        return new DrillReport(
                differences.count == 0,
                source,
                startedAt,
                backup.manifest().takenAt(),
                backup.manifest().sha256(),
                restored.events(),
                secondsToRecover,
                secondsSince(startedAt),
                newest,
                newest == null
                        ? null
                        : Math.max(0, Duration.between(newest, startedAt).toSeconds()),
                differences.count,
                sets,
                differences.listed);
    }

    private void awaitRecovery(Cut.End end, CacheServer redis) {
        awaitStore(end, "state", () -> stage.writerSeq(end.set()));
        for (DrillStore store :
                List.of(new CacheStore(redis, end.set()), new TableStore(stage.database(), end.set()))) {
            awaitStore(end, store.name(), store::seq);
        }
        awaitStore(end, SetComparison.QUERY_INDEX, new QueryIndex(stage.database(), end.set())::seq);
    }

    private void awaitStore(Cut.End end, String store, LongSupplier seq) {
        if (!Waiting.untilReached(store + " of " + end.set(), seq, end.seq(), TIMEOUT, progress)) {
            differences.add(end.set(), store, "its last seq", end.seq(), seq.getAsLong());
        }
    }

    private DrillReport.SetResult compare(BackedUpLogs backup, Cut.End end, CacheServer redis) {
        String set = end.set();
        try (Replay source = new Replay(set, backup, scratch.resolve(set), EntityType::keepSnapshots);
                DrillStore writer = new WriterStore(stage.stateFolder(set))) {
            source.advanceTo(end.seq(), () -> true, progress);
            SetComparison comparison =
                    new SetComparison(source, new PostgresLog(stage.database()), differences, progress);
            comparison.compareQueryIndex(stage.database());
            return comparison.run(List.of(writer, new CacheStore(redis, set), new TableStore(stage.database(), set)));
        }
    }

    private static double secondsSince(Instant start) {
        return Duration.between(start, Instant.now()).toMillis() / 1000.0;
    }
}
