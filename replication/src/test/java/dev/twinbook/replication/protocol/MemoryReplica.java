package dev.twinbook.replication.protocol;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.replication.election.OperatorMove;
import dev.twinbook.replication.election.ReplicaStatus;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * The calls of one city on a database in memory.
 *
 * @param weakness null for the protocol as it is
 * @param onCommit hears of each batch that becomes part of a generation
 */
record MemoryReplica(MemoryDatabase data, String claimant, Weakness weakness, BiConsumer<Long, Batch> onCommit)
        implements SimulatedReplica {
    private static final int PAGE = 2;

    private boolean isIn(long epoch) {
        return !data.suspect && data.epoch == epoch;
    }

    private void add(Batch batch) {
        data.log.add(batch);
        data.staged = null;
        onCommit.accept(data.generation, batch);
    }

    private void enter(long generation) {
        data.generation = generation;
        data.log.forEach(batch -> onCommit.accept(generation, batch));
    }

    private void setClaim(long epoch, String claimedBy, boolean alone) {
        data.epoch = epoch;
        data.claimedBy = claimedBy;
        data.mode = null;
        data.alone = alone;
    }

    @Override
    public ReplicaState state() {
        Hash staged = data.staged == null ? null : data.staged.hash();
        return new ReplicaState(
                "" + data.incarnation,
                data.suspect,
                data.alone,
                data.epoch,
                data.generation,
                data.end(),
                staged,
                Set.of());
    }

    @Override
    public ReplicaStatus status() {
        return new ReplicaStatus(
                state(), null, data.claimedBy, data.mode, Duration.ZERO, false, false, OperatorMove.NONE);
    }

    @Override
    public boolean writing(long epoch, CommitMode mode) {
        if (isIn(epoch)) {
            data.claimedBy = claimant;
            data.mode = mode;
        }
        return isIn(epoch);
    }

    @Override
    public Optional<ReplicaState> claim(long wanted) {
        if (data.suspect || (data.epoch >= wanted && weakness != Weakness.CLAIM_TAKES_A_LOWER_EPOCH)) {
            return Optional.empty();
        }
        setClaim(wanted, claimant, data.alone && weakness == Weakness.CLAIM_LEAVES_THE_COPY_ALONE);
        return Optional.of(state());
    }

    @Override
    public boolean claimAlone(long wanted) {
        return (data.alone || weakness == Weakness.ANY_COPY_IS_CLAIMED_ALONE)
                && claim(wanted).isPresent()
                && makeAlone(wanted);
    }

    @Override
    public boolean makeAlone(long mine) {
        boolean allowed = isIn(mine) || weakness == Weakness.MAKING_ALONE_IS_NOT_FENCED;
        if (allowed) {
            data.alone = true;
            data.claimedBy = claimant;
        }
        return allowed;
    }

    @Override
    public Optional<LogHead> head(long mine) {
        return isIn(mine) ? Optional.of(new LogHead(data.end(), mine, data.generation)) : Optional.empty();
    }

    @Override
    public Optional<LogHead> commitStaged(long mine) {
        if (isIn(mine) && data.staged != null && weakness != Weakness.SOLO_IGNORES_THE_STAGED_BATCH) {
            add(data.staged);
        }
        return head(mine);
    }

    @Override
    public boolean stage(Batch batch) {
        if (weakness == Weakness.STAGE_IS_NOT_FENCED ? data.suspect : !isIn(batch.epoch())) {
            return false;
        }
        if (weakness == Weakness.NOTHING_IS_STAGED) {
            return true;
        }
        promote(batch.previousHash());
        if (!data.end().equals(batch.start())) {
            return false;
        }
        data.staged = batch;
        return true;
    }

    @Override
    public boolean commit(Batch batch) {
        return (isIn(batch.epoch()) || weakness == Weakness.COMMIT_IS_NOT_FENCED)
                && append(data.generation, List.of(batch));
    }

    @Override
    public void promote(Hash hash) {
        if (!data.suspect && data.staged != null && data.staged.hash().equals(hash)) {
            add(data.staged);
        }
    }

    @Override
    public List<Batch> page(long generation, long afterSeq) {
        return data.suspect || generation != data.generation
                ? List.of()
                : data.log.stream().skip(afterSeq).limit(PAGE).toList();
    }

    @Override
    public boolean append(long generation, List<Batch> batches) {
        if (data.suspect
                || (generation != data.generation && weakness != Weakness.APPEND_TAKES_AN_EARLIER_GENERATION)
                || !data.end().equals(batches.get(0).start())) {
            return false;
        }
        Batch staged = data.staged;
        if (weakness == Weakness.STAGED_IS_PROMOTED_BY_SEQ
                && staged != null
                && batches.get(0).epoch() != data.epoch) {
            add(staged);
        } else {
            batches.forEach(this::add);
            data.staged = weakness == Weakness.APPEND_KEEPS_THE_STAGED_BATCH ? staged : null;
        }
        return true;
    }

    @Override
    public void readmit(ReplicaState seen, long epoch) {
        if (data.suspect && seen.incarnation().equals("" + data.incarnation) && seen.epoch() == data.epoch) {
            data.suspect = false;
            data.staged = null;
            setClaim(epoch, null, data.alone && weakness == Weakness.READMITTED_COPY_STAYS_ALONE);
        }
    }

    @Override
    public void distrustBelow(long known) {
        data.suspect |= data.epoch < known;
    }

    @Override
    public Optional<Position> endOfBatchAt(long seq) {
        return data.log.stream()
                .filter(batch -> batch.lastSeq() >= seq)
                .findFirst()
                .map(Batch::end);
    }

    @Override
    public boolean setAside(ReplicaState seen, Position keep, long generation) {
        if (data.suspect || seen.generation() != data.generation || !seen.end().equals(data.end())) {
            return false;
        }
        List<Batch> tail = data.log.subList((int) keep.seq(), data.log.size());
        if (weakness != Weakness.TAIL_IS_NOT_KEPT) {
            data.setAside.addAll(tail);
        }
        if (weakness != Weakness.TAIL_STAYS_IN_THE_LOG) {
            tail.clear();
        }
        data.staged = null;
        setClaim(
                weakness == Weakness.JOINING_KEEPS_THE_EPOCH ? data.epoch : data.epoch + 1,
                null,
                data.alone && weakness == Weakness.JOINED_COPY_STAYS_ALONE);
        enter(generation);
        return true;
    }

    @Override
    public boolean startGeneration(long generation, long epoch) {
        if (data.epoch >= epoch || data.generation >= generation) {
            return false;
        }
        data.suspect = false;
        setClaim(epoch, null, false);
        if (weakness == Weakness.NEW_GENERATION_DROPS_THE_STAGED_BATCH) {
            data.staged = null;
        }
        enter(generation);
        return true;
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
