package dev.twinbook.app.fuzz;

import static dev.twinbook.runtime.job.Progress.UNWATCHED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStream;
import dev.twinbook.audit.backup.BackedUpLogs;
import dev.twinbook.audit.backup.Backup;
import dev.twinbook.audit.backup.BackupException;
import dev.twinbook.audit.backup.BooksProfile;
import dev.twinbook.audit.backup.LogSource;
import dev.twinbook.audit.backup.Manifest;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.Sha256;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A damaged backup is refused, or else gives the very log that was written. */
@Tag("slow")
class BackupFuzzTest {
    private static final Batch FIRST = Batch.seal("a", 1, 1, Instant.EPOCH, Position.START, List.of(new byte[] {1}));
    private static final Batch LAST = Batch.seal("a", 1, 1, Instant.EPOCH, FIRST.end(), List.of(new byte[] {2, 3}));

    private final Path folder;
    private final Path manifest;
    private final Path segment;

    BackupFuzzTest(@TempDir Path folder) {
        this.folder = folder;
        Backup.take(new TwoBatches(), folder, UNWATCHED);
        Manifest written = BackedUpLogs.open(folder, UNWATCHED).manifest();
        manifest = folder.resolve("manifest.json");
        segment = folder.resolve(written.logOf("a").segments().get(0).file().name());
    }

    @Test
    void manifests() throws Exception {
        Fuzzer.run(500, List.of(Files.readAllBytes(manifest)), input -> {
            Files.write(manifest, input);
            return isRead();
        });
    }

    @Test
    void segmentsThatWereDamagedBeforeTheyWereHashed() throws Exception {
        byte[] packed = Files.readAllBytes(segment);
        byte[] plain;
        try (InputStream in = new ZstdInputStream(Files.newInputStream(segment))) {
            plain = in.readAllBytes();
        }
        Fuzzer.run(200, List.of(packed), this::isReadWith);
        Fuzzer.run(400, List.of(plain), input -> isReadWith(Zstd.compress(input)));
    }

    private boolean isReadWith(byte[] bytes) throws IOException {
        Files.write(segment, bytes);
        ObjectNode file = (ObjectNode) Json.MAPPER.readTree(manifest.toFile());
        file.withObject("/backup/sets/a/segments/0/file")
                .put("bytes", bytes.length)
                .put("sha256", sha256(bytes));
        file.put("sha256", sha256(file.path("backup").toString().getBytes(UTF_8)));
        Files.writeString(manifest, file.toString());
        return isRead();
    }

    private boolean isRead() {
        try {
            BackedUpLogs logs = BackedUpLogs.open(folder, UNWATCHED);
            assertThat(logs.follow("a", Position.START, LAST.lastSeq(), batch -> {}))
                    .isEqualTo(LAST.end());
            return true;
        } catch (BackupException | DamagedLogException refusal) {
            return false;
        }
    }

    private static String sha256(byte[] bytes) {
        return Hash.of(Sha256.create().digest(bytes)).hex();
    }

    private static final class TwoBatches implements LogSource {
        @Override
        public Snapshot snapshot(Progress progress) {
            BooksProfile profile = new BooksProfile(List.of("here"), ZoneOffset.UTC, Map.of(), false);
            Cut cut = new Cut(new TreeMap<>(Map.of("a", LAST.end())));
            return new Snapshot(FIRST.hash(), profile, cut, Map.of(), Map.of());
        }

        @Override
        public boolean holds(String set, Position position) {
            return true;
        }

        @Override
        public void read(String set, Position after, long untilSeq, Consumer<Batch> batches) {
            List.of(FIRST, LAST).forEach(batches);
        }
    }
}
