package dev.twinbook.replication.protocol;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A city's database, in memory. */
final class MemoryReplica implements Replica {
    /** What a backup of it holds. */
    record Snapshot(boolean alone, long epoch, List<Batch> log, Batch staged) {}

    private static final int PAGE = 2;

    private final Weakness weakness;
    private final Consumer<Batch> onCommit;
    private int incarnation;
    private boolean suspect = true;
    private boolean alone;
    private long epoch;
    private List<Batch> log = new ArrayList<>();
    private Batch staged;

    MemoryReplica(Weakness weakness, Consumer<Batch> onCommit) {
        this.weakness = weakness;
        this.onCommit = onCommit;
    }

    Snapshot snapshot() {
        return new Snapshot(alone, epoch, List.copyOf(log), staged);
    }

    void restore(Snapshot old) {
        incarnation++;
        suspect = weakness != Weakness.RESTORED_COPY_IS_NOT_SUSPECT;
        alone = old.alone();
        epoch = old.epoch();
        log = new ArrayList<>(old.log());
        staged = old.staged();
    }

    private Position end() {
        return log.isEmpty() ? Position.START : log.get(log.size() - 1).end();
    }

    private boolean isIn(long mine) {
        return !suspect && epoch == mine;
    }

    private void add(Batch batch) {
        log.add(batch);
        staged = null;
        onCommit.accept(batch);
    }

    @Override
    public ReplicaState state() {
        return new ReplicaState(
                "" + incarnation, suspect, alone, epoch, 1, end(), staged == null ? null : staged.hash(), Set.of());
    }

    @Override
    public Optional<ReplicaState> claim(long wanted) {
        if (suspect || (epoch >= wanted && weakness != Weakness.CLAIM_TAKES_A_LOWER_EPOCH)) {
            return Optional.empty();
        }
        epoch = wanted;
        alone = false;
        return Optional.of(state());
    }

    @Override
    public boolean claimAlone(long wanted) {
        return alone && claim(wanted).isPresent() && makeAlone(wanted);
    }

    @Override
    public boolean makeAlone(long mine) {
        alone |= isIn(mine);
        return isIn(mine);
    }

    @Override
    public Optional<LogHead> head(long mine) {
        return isIn(mine) ? Optional.of(new LogHead(end(), epoch, 1)) : Optional.empty();
    }

    @Override
    public Optional<LogHead> commitStaged(long mine) {
        if (isIn(mine) && staged != null && weakness != Weakness.SOLO_IGNORES_THE_STAGED_BATCH) {
            add(staged);
        }
        return head(mine);
    }

    @Override
    public boolean stage(Batch batch) {
        if (weakness == Weakness.STAGE_IS_NOT_FENCED ? suspect : !isIn(batch.epoch())) {
            return false;
        }
        if (weakness == Weakness.NOTHING_IS_STAGED) {
            return true;
        }
        promote(batch.previousHash());
        if (!end().equals(batch.start())) {
            return false;
        }
        staged = batch;
        return true;
    }

    @Override
    public boolean commit(Batch batch) {
        return (isIn(batch.epoch()) || weakness == Weakness.COMMIT_IS_NOT_FENCED) && append(1, List.of(batch));
    }

    @Override
    public void promote(Hash hash) {
        if (!suspect && staged != null && staged.hash().equals(hash)) {
            add(staged);
        }
    }

    @Override
    public List<Batch> page(long generation, long afterSeq) {
        return suspect ? List.of() : log.stream().skip(afterSeq).limit(PAGE).toList();
    }

    @Override
    public boolean append(long generation, List<Batch> batches) {
        if (suspect || !end().equals(batches.get(0).start())) {
            return false;
        }
        if (weakness == Weakness.STAGED_IS_PROMOTED_BY_SEQ
                && staged != null
                && batches.get(0).epoch() != epoch) {
            add(staged);
        } else {
            Batch before = staged;
            batches.forEach(this::add);
            staged = weakness == Weakness.APPEND_KEEPS_THE_STAGED_BATCH ? before : null;
        }
        return true;
    }

    @Override
    public void readmit(ReplicaState seen, long newEpoch) {
        if (suspect && seen.incarnation().equals("" + incarnation) && seen.epoch() == epoch) {
            suspect = false;
            alone = false;
            epoch = newEpoch;
            staged = null;
        }
    }

    @Override
    public void distrustBelow(long known) {
        suspect |= epoch < known;
    }

    @Override
    public Optional<Position> endOfBatchAt(long seq) {
        return log.stream().filter(batch -> batch.lastSeq() >= seq).findFirst().map(Batch::end);
    }

    @Override
    public boolean setAside(ReplicaState seen, Position keep, long generation) {
        throw new AssertionError("nothing may be set aside unless an operator accepts a loss");
    }

    @Override
    public Map<Long, String> schemas() {
        return Map.of();
    }

    @Override
    public void addSchema(long fingerprint, String schema) {
        throw new AssertionError("no copy has a schema to share");
    }
}
