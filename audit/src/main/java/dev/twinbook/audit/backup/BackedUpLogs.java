package dev.twinbook.audit.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.BatchReader;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.runtime.job.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;

/** The logs in a backup, read as a city's are. Threads may share it. */
public final class BackedUpLogs implements LogReader {
    private final BackupFolder folder;
    private final Manifest manifest;
    private final Map<Long, String> schemas = new HashMap<>();
    private final BatchReader batchReader = new BatchReader(
            fingerprint -> Optional.ofNullable(schemas.get(fingerprint)).map(new Schema.Parser()::parse));

    private BackedUpLogs(BackupFolder folder, Manifest manifest) throws IOException {
        this.folder = folder;
        this.manifest = manifest;
        for (Manifest.SchemaFile schema : manifest.schemas()) {
            schemas.put(
                    HexFormat.fromHexDigitsToLong(schema.fingerprint()), new String(folder.read(schema.file()), UTF_8));
        }
    }

    /** @throws BackupException naming each file that is missing, or does not match its hash */
    public static BackedUpLogs open(Path path, Progress progress) {
        BackupFolder folder = new BackupFolder(path);
        try {
            Manifest manifest = folder.manifest()
                    .orElseThrow(() -> folder.isUnfinished()
                            ? BackupException.damaged(
                                    path, "it was cut short, and has no " + Manifest.FILE + "; run the backup again")
                            : BackupException.refused(
                                    "there is no backup in " + path + ": it has no " + Manifest.FILE));
            checkFiles(folder, manifest.files(), progress);
            return new BackedUpLogs(folder, manifest);
        } catch (IOException e) {
            throw unreadable(path, e);
        }
    }

    private static void checkFiles(BackupFolder folder, List<Manifest.Stored> files, Progress progress)
            throws IOException {
        List<String> problems = new ArrayList<>();
        for (int i = 0; i < files.size(); i++) {
            folder.problemOf(files.get(i)).ifPresent(problems::add);
            progress.at("checking the backup's files", i + 1, files.size());
        }
        if (!problems.isEmpty()) {
            throw BackupException.damaged(folder.path, String.join("; ", problems));
        }
    }

    private static BackupException unreadable(Path path, IOException e) {
        return BackupException.refused("cannot read the backup in " + path + ": " + e);
    }

    public Manifest manifest() {
        return manifest;
    }

    /** By fingerprint. */
    public Map<Long, String> schemas() {
        return schemas;
    }

    /** The end of a Set's last batch that was written at or before a time. */
    public Position endAt(String set, Instant time) {
        Manifest.SetSegments log = manifest.logOf(set);
        return log.segments().stream()
                .filter(segment -> segment.time().isAfter(time))
                .findFirst()
                .flatMap(segment -> read(set, segment).stream()
                        .filter(batch -> batch.time().isAfter(time))
                        .findFirst())
                .map(Batch::start)
                .orElse(log.end());
    }

    @Override
    public LogHead head(String set) {
        Manifest.SetSegments log = manifest.logOf(set);
        return new LogHead(log.end(), 0, log.generation());
    }

    @Override
    public List<Batch> page(String set, long afterSeq) {
        return manifest.logOf(set).segments().stream()
                .filter(segment -> segment.seq() > afterSeq)
                .findFirst()
                .map(segment -> read(set, segment).stream()
                        .filter(batch -> batch.lastSeq() > afterSeq)
                        .toList())
                .orElse(List.of());
    }

    @Override
    public Optional<Batch> batchAt(String set, long seq) {
        return page(set, seq - 1).stream().findFirst().filter(batch -> batch.firstSeq() <= seq);
    }

    @Override
    public BatchReader batchReader() {
        return batchReader;
    }

    private List<Batch> read(String set, Manifest.Segment segment) {
        try {
            List<Batch> batches = Segments.decode(set, folder.read(segment.file()));
            if (batches.isEmpty() || batches.get(batches.size() - 1).lastSeq() != segment.seq()) {
                throw BackupException.damaged(
                        folder.path, segment.file().name() + " does not end at seq " + segment.seq());
            }
            return batches;
        } catch (IOException e) {
            throw unreadable(folder.path, e);
        }
    }
}
