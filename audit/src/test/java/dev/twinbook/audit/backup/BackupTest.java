package dev.twinbook.audit.backup;

import static dev.twinbook.runtime.job.Progress.UNWATCHED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.twinbook.audit.restore.Restore;
import dev.twinbook.audit.restore.RestorePoint;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.Pause;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.event.Cause;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class BackupTest {
    private final WrittenLogs live = new WrittenLogs();
    private final Path folder;

    BackupTest(@TempDir Path temporary) {
        folder = temporary.resolve("the backup");
        live.open(1, "one@a");
        live.open(2, "two@b");
    }

    @AfterEach
    void close() {
        live.close();
    }

    private Backup.Result backUp() {
        return Backup.take(live.source(), folder, UNWATCHED);
    }

    private RestorePoint point(@Nullable Integer untilSecond) {
        Instant until = untilSecond == null ? null : WrittenLogs.START.plusSeconds(untilSecond);
        return RestorePoint.in(BackedUpLogs.open(folder, UNWATCHED), until, UNWATCHED);
    }

    private List<Long> seqs(@Nullable Integer untilSecond) {
        return point(untilSecond).cut().ofBooks().stream().map(Cut.End::seq).toList();
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> !file.endsWith("lock"))
                    .toList();
        }
    }

    private static Progress cutShortAt(String step) {
        return (at, done, total) -> {
            if (at.startsWith(step)) {
                throw new CancellationException();
            }
        };
    }

    @Test
    void anyFlippedOrMissingFileIsNamedAndTheNextBackupRepairsIt() throws IOException {
        backUp();
        live.open(3, "three@a");
        assertThat(backUp().newEvents()).isEqualTo(1);
        assertThat(files()).hasSize(6);
        Random random = new Random(5);
        for (Path file : files()) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
            String name = folder.relativize(file).toString();
            byte[] whole = Files.readAllBytes(file);
            for (int i = 0; i < 40; i++) {
                byte[] flipped = whole.clone();
                flipped[random.nextInt(whole.length)] ^= (byte) (1 << random.nextInt(8));
                Files.write(file, flipped);
                assertThatThrownBy(() -> point(null)).hasMessageContaining("damaged: " + name);
            }
            Files.delete(file);
            assertThatThrownBy(() -> point(null)).hasMessageContaining(name + " is missing");
            Files.write(file, whole);
        }
        Files.delete(folder.resolve(BackupFolder.segmentName("a", 1, 1)));
        assertThat(backUp().copiedAgain()).singleElement().asString().endsWith("is missing");
        assertThat(seqs(null)).containsExactly(2L, 1L);
    }

    @Test
    void aBackupCutShortIsNoBackupAndSpoilsNone() throws IOException {
        assertThatThrownBy(() -> Backup.take(live.source(), folder, cutShortAt("copying b")))
                .isInstanceOf(CancellationException.class);
        assertThatThrownBy(() -> point(null)).hasMessageContaining("cut short");
        backUp();
        live.open(3, "three@a");
        live.open(3, "four@b");
        assertThatThrownBy(() -> Backup.take(live.source(), folder, cutShortAt("copying b")))
                .isInstanceOf(CancellationException.class);
        assertThat(seqs(null)).containsExactly(1L, 1L);
        live.open(4, "five@a");
        backUp();
        assertThat(seqs(null)).containsExactly(3L, 2L);
        assertThat(files()).doesNotContain(folder.resolve(BackupFolder.segmentName("a", 2, 2)));
    }

    @Test
    void noCutHoldsAnEffectWithoutItsCause() {
        // The clock of b is behind, so its effect seems older than the cause in a. The whole batch must go.
        live.open(9, "cause@a");
        live.batch(
                5, new Cause("a", 1, 2, "c"), List.of(WrittenLogs.opening("effect@b"), WrittenLogs.opening("more@b")));
        live.batch(10, new Cause("a", 1, 3, "c"), List.of(WrittenLogs.opening("early@b")));
        backUp();
        assertThat(seqs(null)).containsExactly(2L, 3L);
        assertThat(seqs(9)).containsExactly(2L, 3L);
        assertThat(seqs(8)).containsExactly(1L, 1L);
        assertThat(seqs(1)).containsExactly(1L, 0L);
        assertThatThrownBy(() -> point(-1)).hasMessageContaining("no Set yet");
    }

    @Test
    void aFolderIsNeverTakenOverByAnotherHistory() {
        String manifest = backUp().manifestSha256();
        try (WrittenLogs stranger = new WrittenLogs();
                Database restored = WrittenLogs.emptyDatabase()) {
            assertThatThrownBy(() -> Backup.take(stranger.source(), folder, UNWATCHED))
                    .hasMessageContaining("another deployment");
            new Restore(point(1), Map.of("here", restored), null).run(UNWATCHED);
            assertThatThrownBy(() -> Backup.take(WrittenLogs.source(restored), folder, UNWATCHED))
                    .hasMessageContaining("another generation");
        }
        assertThat(point(null).logs().manifest().sha256()).isEqualTo(manifest);
    }

    @Test
    void aLaterRestoreOfTheSameBackupHasAHigherGeneration() {
        backUp();
        long first = restoredGeneration();
        await().until(() -> Instant.now().getEpochSecond() > first);
        assertThat(restoredGeneration()).isGreaterThan(first);
    }

    private long restoredGeneration() {
        try (Database empty = WrittenLogs.emptyDatabase()) {
            new Restore(point(null), Map.of("here", empty), null).run(UNWATCHED);
            return new PostgresLog(empty).head("b").generation();
        }
    }

    @Test
    void aRestoreCutShortStaysShutAndCanBeRunAgain() {
        backUp();
        try (Database here = WrittenLogs.emptyDatabase();
                Database there = WrittenLogs.emptyDatabase()) {
            Map<String, Database> cities = new TreeMap<>(Map.of("here", here, "there", there));
            assertThatThrownBy(() -> new Restore(point(null), cities, null).run(cutShortAt("restoring b in there")))
                    .isInstanceOf(CancellationException.class);
            for (Database city : cities.values()) {
                assertThatThrownBy(() -> Restore.requireFinished(city)).hasMessageContaining("not finished");
            }

            new Restore(point(null), cities, null).run(UNWATCHED);
            for (Database city : cities.values()) {
                Restore.requireFinished(city);
                PostgresLog log = new PostgresLog(city);
                assertThat(log.follow("b", Position.START, Long.MAX_VALUE, batch -> {}))
                        .isEqualTo(live.log.head("b").position());
                assertThat(log.head("b").generation()).isGreaterThan(1);
                ControlView view = new ControlView(log);
                view.refresh();
                assertThat(Pause.in(view).paused()).isTrue();
            }
            assertThatThrownBy(() -> new Restore(point(null), cities, null).run(UNWATCHED))
                    .hasMessageContaining("has data");
            assertThat(Backup.take(WrittenLogs.source(here), folder, UNWATCHED).newEvents())
                    .isZero();
            assertThatThrownBy(this::backUp).hasMessageContaining("another generation");
        }
    }
}
