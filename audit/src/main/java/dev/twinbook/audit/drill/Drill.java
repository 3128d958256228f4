package dev.twinbook.audit.drill;

import static java.util.Objects.requireNonNull;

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
import dev.twinbook.runtime.job.Parallel;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.Waiting;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Restores a backup into a throw-away city, lets its pipeline run, and compares what comes out with the backup. */
public final class Drill {
    /** A city of one node, whose servers hold nothing else. */
    public interface Stage {
        String city();

        Database database();

        /** Null in a drill of a deployment without Redis. */
        @Nullable
        RedisSettings redis();

        void startDatabase();

        /** Kafka and Redis, if it has them. Another thread may start the database meanwhile. */
        void startOtherServers();

        /** Returns once the node listens. */
        void start();

        /** How far the node's writer of a Set has come. */
        long writerSeq(String set);

        /** Stops the node cleanly, and leaves the servers running. */
        void stopNode();

        Path stateFolder(String set);
    }

    private record Recovery(Restore.Result restored, double seconds) {}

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
        List<Cut.End> ends = point.cut().ofBooks();
        List<DrillReport.SetResult> sets = new ArrayList<>();
        AtomicReference<Recovery> recovered = new AtomicReference<>();
        Parallel.untilOneFails(
                "drill",
                stage::startOtherServers,
                () -> recovered.set(recover(point, startedAt)),
                () -> ends.forEach(end -> replaySource(backup, end)));
        PostgresLog copy = new PostgresLog(stage.database());
        Parallel.untilOneFails(
                "drill",
                () -> ends.forEach(end ->
                        SetComparison.compareQueryIndex(end.set(), copy, stage.database(), differences, progress)),
                () -> withRedis(redis -> ends.forEach(end -> sets.add(compare(backup, end, redis)))));
        Recovery recovery = requireNonNull(recovered.get());
        Restore.Result restored = recovery.restored();
        Instant newest = restored.newestEvent();
        return new DrillReport(
                differences.count == 0,
                source,
                startedAt,
                backup.manifest().takenAt(),
                backup.manifest().sha256(),
                restored.events(),
                recovery.seconds(),
                secondsSince(startedAt),
                newest,
                newest == null
                        ? null
                        : Math.max(0, Duration.between(newest, startedAt).toSeconds()),
                differences.count,
                sets,
                differences.listed);
    }

    /** It leaves the node stopped, so that the stores stand still. */
    private Recovery recover(RestorePoint point, Instant startedAt) {
        stage.startDatabase();
        Restore.Result restored = new Restore(point, Map.of(stage.city(), stage.database()), null).run(progress);
        stage.start();
        withRedis(redis -> point.cut().ofBooks().forEach(end -> awaitRecovery(end, redis)));
        Recovery recovery = new Recovery(restored, secondsSince(startedAt));
        stage.stopNode();
        return recovery;
    }

    private void withRedis(Consumer<@Nullable CacheServer> work) {
        RedisSettings settings = stage.redis();
        try (CacheServer redis = settings == null ? null : new CacheServer(settings)) {
            work.accept(redis);
        }
    }

    /** The replay waits on disk for the comparison, so that only one Set's takes memory at a time. */
    private void replaySource(BackedUpLogs backup, Cut.End end) {
        try (Replay source = sourceOf(backup, end.set())) {
            source.advanceTo(end.seq(), () -> true, progress);
        }
    }

    private Replay sourceOf(BackedUpLogs backup, String set) {
        return new Replay(set, backup, scratch.resolve(set), EntityType::keepSnapshots);
    }

    private void awaitRecovery(Cut.End end, @Nullable CacheServer redis) {
        for (DrillStore store : projections(end.set(), redis)) {
            awaitStore(end, store.name(), store::seq);
        }
        awaitStore(end, SetComparison.QUERY_INDEX, new QueryIndex(stage.database(), end.set())::seq);
        // Last, since each question costs the node a whole status.
        awaitStore(end, "state", () -> stage.writerSeq(end.set()));
    }

    private List<DrillStore> projections(String set, @Nullable CacheServer redis) {
        DrillStore tables = new TableStore(stage.database(), set);
        return redis == null ? List.of(tables) : List.of(new CacheStore(redis, set, stage.database()), tables);
    }

    private void awaitStore(Cut.End end, String store, LongSupplier seq) {
        if (!Waiting.untilReached(store + " of " + end.set(), seq, end.seq(), TIMEOUT, progress)) {
            differences.add(end.set(), store, "its last seq", end.seq(), seq.getAsLong());
        }
    }

    private DrillReport.SetResult compare(BackedUpLogs backup, Cut.End end, @Nullable CacheServer redis) {
        String set = end.set();
        try (Replay source = sourceOf(backup, set);
                DrillStore writer = new WriterStore(stage.stateFolder(set))) {
            SetComparison comparison =
                    new SetComparison(source, new PostgresLog(stage.database()), differences, progress);

            return comparison.run(Stream.concat(Stream.of(writer), projections(set, redis).stream())
                    .toList());
        }
    }

    private static double secondsSince(Instant start) {
        return Duration.between(start, Instant.now()).toMillis() / 1000.0;
    }
}
