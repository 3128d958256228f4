package dev.twinbook.audit.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.ledger.log.Position;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.job.Progress;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Brings the backup in a folder up to a deployment's latest consistent cut. It never drops an event that it has stored.
 */
public final class Backup {
    /**
     * @param events in the books of the whole backup
     * @param newEvents those of them that this run added
     * @param copiedAgain why files of earlier runs had to be replaced
     */
    public record Result(
            long events,
            long newEvents,
            long bytes,
            String manifestSha256,
            List<String> copiedAgain,
            List<Cut.End> sets) {}

    private final BackupFolder folder;
    private final LogSource source;
    private final Progress progress;
    private final List<String> copiedAgain = new ArrayList<>();

    private Backup(BackupFolder folder, LogSource source, Progress progress) {
        this.folder = folder;
        this.source = source;
        this.progress = progress;
    }

    public static Result take(LogSource source, Path path, Progress progress) {
        Backup backup = new Backup(new BackupFolder(path), source, progress);
        LogSource.Snapshot snapshot = source.snapshot(progress);
        Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
        try {
            FileChannel lock = backup.folder.lock();
            try (lock) {
                return backup.extendTo(snapshot, now);
            }
        } catch (IOException e) {
            throw unwritable(path, e);
        }
    }

    static BackupException unwritable(Path path, IOException e) {
        return BackupException.refused("cannot write the backup in " + path + ": " + e);
    }

    private Result extendTo(LogSource.Snapshot snapshot, Instant now) throws IOException {
        Optional<Manifest> earlier = folder.manifest();
        if (earlier.isPresent()) {
            requireContinues(earlier.get(), snapshot);
        } else {
            folder.beginFirst();
        }
        SortedMap<String, Manifest.SetSegments> sets =
                new TreeMap<>(earlier.map(Manifest::sets).orElseGet(TreeMap::new));
        for (String set : snapshot.cut().ends().keySet()) {
            Manifest.SetSegments before = sets.getOrDefault(set, Manifest.SetSegments.EMPTY);
            // Another city's cut may end earlier. The later ends of two consistent cuts are a consistent cut too.
            Position end = Collections.max(
                    List.of(before.end(), snapshot.cut().end(set)), Comparator.comparingLong(Position::seq));
            long generation =
                    Math.max(before.generation(), snapshot.generations().getOrDefault(set, 1L));
            sets.put(set, new Manifest.SetSegments(generation, copy(set, intactPart(set, before), end)));
        }
        Manifest manifest = new Manifest(
                Manifest.FORMAT,
                snapshot.deployment().hex(),
                now,
                snapshot.profile(),
                schemas(snapshot, earlier),
                sets);
        folder.commit(manifest);
        long events = manifest.cut().events();
        return new Result(
                events,
                events - earlier.map(old -> old.cut().events()).orElse(0L),
                manifest.files().stream().mapToLong(Manifest.Stored::bytes).sum(),
                manifest.sha256(),
                copiedAgain,
                manifest.cut().ofBooks());
    }

    private void requireContinues(Manifest earlier, LogSource.Snapshot snapshot) {
        if (!earlier.deployment().equals(snapshot.deployment().hex())) {
            throw BackupException.refused(folder.path + " holds a backup of another deployment; use another folder");
        }
        earlier.sets().forEach((set, log) -> {
            long generation = snapshot.generations().getOrDefault(set, 1L);
            if (!source.holds(set, log.end())
                    || (generation < log.generation() && snapshot.generations().containsKey(set))) {
                String why = generation == log.generation()
                        ? "this city's log lacks: its copy is behind, or has lost them. Ask another city, or use another folder"
                        : "belong to another generation than the deployment's. It may be their only copy: keep it, and use another folder";
                throw BackupException.refused(folder.path + " holds events of the Set " + set + ", up to seq "
                        + log.end().seq() + ", that " + why);
            }
        });
    }

    /** A backup that builds on a damaged file could not be restored. */
    private List<Manifest.Segment> intactPart(String set, Manifest.SetSegments log) throws IOException {
        List<Manifest.Segment> intact = new ArrayList<>();
        for (Manifest.Segment segment : log.segments()) {
            if (!isIntact(segment.file())) {
                break;
            }
            intact.add(segment);
            progress.at(
                    "checking the earlier backup of " + set,
                    segment.seq(),
                    log.end().seq());
        }
        return intact;
    }

    private boolean isIntact(Manifest.Stored file) throws IOException {
        Optional<String> problem = folder.problemOf(file);
        problem.ifPresent(copiedAgain::add);
        return problem.isEmpty();
    }

    private List<Manifest.Segment> copy(String set, List<Manifest.Segment> kept, Position end) {
        SegmentWriter writer = new SegmentWriter(folder, kept);
        Position start = writer.end();
        source.read(set, start, end.seq(), batch -> {
            writer.add(batch);
            progress.at("copying " + set, batch.lastSeq() - start.seq(), end.seq() - start.seq());
        });
        if (!writer.end().equals(end)) {
            throw new DamagedLogException(set, writer.end().seq() + 1, "its head is at seq " + end.seq());
        }
        return writer.finish();
    }

    /** A schema's file is written once: another text can have the same fingerprint, and would spoil the earlier backup. */
    private List<Manifest.SchemaFile> schemas(LogSource.Snapshot snapshot, Optional<Manifest> earlier)
            throws IOException {
        Map<String, Manifest.SchemaFile> files = new TreeMap<>();
        for (Manifest.SchemaFile schema : earlier.map(Manifest::schemas).orElse(List.of())) {
            if (isIntact(schema.file())) {
                files.put(schema.fingerprint(), schema);
            }
        }
        for (Map.Entry<Long, String> schema : snapshot.schemas().entrySet()) {
            String fingerprint = HexFormat.of().toHexDigits(schema.getKey());
            if (!files.containsKey(fingerprint)) {
                Manifest.Stored file = folder.write(
                        BackupFolder.schemaName(fingerprint), schema.getValue().getBytes(UTF_8));
                files.put(fingerprint, new Manifest.SchemaFile(fingerprint, file));
            }
        }
        return List.copyOf(files.values());
    }
}
