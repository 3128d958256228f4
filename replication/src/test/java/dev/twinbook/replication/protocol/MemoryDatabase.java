package dev.twinbook.replication.protocol;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Position;
import java.util.ArrayList;
import java.util.List;

/** What a city's database holds of a Set. {@link MemoryReplica} changes it. */
final class MemoryDatabase {
    int incarnation;
    boolean suspect = true;
    boolean alone;
    long epoch;
    long generation = 1;
    String claimedBy;
    CommitMode mode;
    Batch staged;
    List<Batch> log = new ArrayList<>();
    List<Batch> setAside = new ArrayList<>();

    Position end() {
        return log.isEmpty() ? Position.START : log.get(log.size() - 1).end();
    }

    MemoryDatabase backup() {
        MemoryDatabase backup = new MemoryDatabase();
        backup.putBack(this);
        return backup;
    }

    /** As from a plain copy of its files, which keeps its identity. */
    void putBack(MemoryDatabase old) {
        incarnation = old.incarnation;
        suspect = old.suspect;
        alone = old.alone;
        epoch = old.epoch;
        generation = old.generation;
        claimedBy = old.claimedBy;
        mode = old.mode;
        staged = old.staged;
        log = new ArrayList<>(old.log);
        setAside = new ArrayList<>(old.setAside);
    }
}
