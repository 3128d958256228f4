package dev.twinbook.audit.backup;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Position;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Adds batches to one Set's segments, and checks that they go on with its chain. */
final class SegmentWriter {
    private static final int SEGMENT_BYTES = 8 << 20;

    private final BackupFolder folder;
    private final List<Manifest.Segment> segments;
    private final List<Batch> waiting = new ArrayList<>();
    private long waitingBytes;
    private Position end;

    SegmentWriter(BackupFolder folder, List<Manifest.Segment> kept) {
        this.folder = folder;
        segments = new ArrayList<>(kept);
        end = Manifest.end(kept);
    }

    Position end() {
        return end;
    }

    void add(Batch batch) {
        batch.requireFollows(end);
        end = batch.end();
        waiting.add(batch);
        waitingBytes += Segments.size(batch);
        if (waitingBytes >= SEGMENT_BYTES) {
            flush();
        }
    }

    List<Manifest.Segment> finish() {
        if (!waiting.isEmpty()) {
            flush();
        }
        return segments;
    }

    private void flush() {
        Batch last = waiting.get(waiting.size() - 1);
        String name = BackupFolder.segmentName(last.set(), waiting.get(0).firstSeq(), last.lastSeq());
        try {
            segments.add(new Manifest.Segment(
                    last.lastSeq(), last.hash().hex(), last.time(), folder.write(name, Segments.encode(waiting))));
        } catch (IOException e) {
            throw Backup.unwritable(folder.path, e);
        }
        waiting.clear();
        waitingBytes = 0;
    }
}
