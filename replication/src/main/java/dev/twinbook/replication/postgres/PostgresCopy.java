package dev.twinbook.replication.postgres;

import static dev.twinbook.ledger.log.PostgresLog.COLUMNS;
import static dev.twinbook.ledger.log.PostgresLog.TRUSTED;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.replication.election.ReplicaStatus;
import dev.twinbook.replication.protocol.Replica;
import dev.twinbook.replication.protocol.ReplicaState;
import dev.twinbook.runtime.database.Database;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A Set's copy in a city's PostgreSQL. Each call is one autocommit statement, and each change locks the Set's row. */
public final class PostgresCopy implements Replica {
    static final String FENCED = " where set_name = ? and epoch = ? and " + TRUSTED;

    private static final String CLAIM = """
            update ledger.heads set epoch = ?, alone = ?, claimed_by = ?, mode = null, heard_at = clock_timestamp()
            where set_name = ? and epoch < ? and (alone or not ?) and %s and current_setting('fsync') = 'on'
            returning %s""".formatted(TRUSTED, ReplicaStatuses.COPY_COLUMNS);

    private static final String HEAD = "select seq, hash, epoch, generation from ledger.heads" + FENCED + " for share";

    private static final String APPEND = """
            with fence as (
              update ledger.heads set seq = ?, hash = ?, staged_hash = null
              where set_name = ? and generation = ? and hash = ? and %s returning set_name)
            insert into ledger.log (%s)
            select set_name, batch.* from fence,
              unnest(?::int[], ?::bigint[], ?::bigint[], ?::bigint[], ?::bigint[], ?::text[]::timestamptz[],
                     ?::bytea[], ?::bytea[], ?::bytea[]) as batch""".formatted(TRUSTED, COLUMNS);

    private static final String SET_ASIDE = """
            with fence as (
              update ledger.heads set seq = ?, hash = ?, generation = ?, epoch = epoch + 1,
                staged_hash = null, alone = false, claimed_by = null, mode = null
              where set_name = ? and generation = ? and hash = ? and %s returning set_name, seq),
            tail as (
              delete from ledger.log using fence where log.set_name = fence.set_name and last_seq > seq returning log.*),
            kept as (insert into ledger.set_aside select * from tail on conflict do nothing)
            select from fence""".formatted(TRUSTED);

    private static final String READMIT = """
            insert into ledger.heads (set_name, epoch, alone) select ?, ?, false where ledger.incarnation() = ?
            on conflict (set_name) do update set epoch = excluded.epoch, trusted_in = excluded.trusted_in,
              staged_hash = null, alone = false, claimed_by = null, mode = null
            where heads.epoch = ? and not %s""".formatted(TRUSTED);

    private final Database database;
    private final PostgresLog log;
    private final String set;
    private final String claimant;

    /** @param claimant the city on whose behalf it is used */
    public PostgresCopy(Database database, String set, String claimant) {
        this.database = database;
        this.log = new PostgresLog(database);
        this.set = set;
        this.claimant = claimant;
    }

    public ReplicaStatus replicaStatus() {
        return ReplicaStatuses.read(database, set).of(set);
    }

    public Heartbeats heartbeats() {
        return new Heartbeats(database, set, claimant);
    }

    @Override
    public ReplicaState state() {
        return replicaStatus().copy();
    }

    @Override
    public Optional<ReplicaState> claim(long epoch) {
        return claim(epoch, false);
    }

    @Override
    public boolean claimAlone(long epoch) {
        return claim(epoch, true).isPresent();
    }

    private Optional<ReplicaState> claim(long epoch, boolean alone) {
        return database.queryOne(CLAIM, ReplicaStatuses::copy, epoch, alone, claimant, set, epoch, alone);
    }

    @Override
    public boolean makeAlone(long epoch) {
        return database.update("update ledger.heads set alone = true, claimed_by = ?" + FENCED, claimant, set, epoch)
                == 1;
    }

    @Override
    public Optional<LogHead> head(long epoch) {
        return database.queryOne(HEAD, PostgresLog::head, set, epoch);
    }

    @Override
    public Optional<LogHead> commitStaged(long epoch) {
        return database.queryOne(
                "select seq, hash, epoch, generation from ledger.commit_staged(?, ?)", PostgresLog::head, set, epoch);
    }

    @Override
    public boolean stage(Batch batch) {
        return database.queryOne(
                        "select ledger.stage(row(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)::ledger.staged)",
                        row -> row.getBoolean(1),
                        PostgresLog.values(batch))
                .orElseThrow();
    }

    @Override
    public boolean commit(Batch batch) {
        return log.append(batch);
    }

    @Override
    public void promote(Hash hash) {
        database.query("select ledger.promote(?, ?)", row -> true, set, hash.bytes());
    }

    @Override
    public List<Batch> page(long generation, long afterSeq) {
        return log.trustedPage(set, generation, afterSeq);
    }

    @Override
    public boolean append(long generation, List<Batch> batches) {
        Batch last = batches.get(batches.size() - 1);
        return database.update(
                        APPEND,
                        last.lastSeq(),
                        last.hash().bytes(),
                        set,
                        generation,
                        batches.get(0).previousHash().bytes(),
                        batches.stream().mapToInt(Batch::format).toArray(),
                        batches.stream().mapToLong(Batch::generation).toArray(),
                        batches.stream().mapToLong(Batch::firstSeq).toArray(),
                        batches.stream().mapToLong(Batch::lastSeq).toArray(),
                        batches.stream().mapToLong(Batch::epoch).toArray(),
                        batches.stream().map(batch -> batch.time().toString()).toArray(String[]::new),
                        batches.stream()
                                .map(batch -> batch.previousHash().bytes())
                                .toArray(byte[][]::new),
                        batches.stream().map(batch -> batch.hash().bytes()).toArray(byte[][]::new),
                        batches.stream().map(Batch::payload).toArray(byte[][]::new))
                > 0;
    }

    @Override
    public Optional<Position> endOfBatchAt(long seq) {
        return batchAt("last_seq, hash", seq, row -> new Position(row.getLong(1), Hash.of(row.getBytes(2))));
    }

    /** When the event with a seq was written. */
    public Optional<Instant> timeAt(long seq) {
        return batchAt(
                "time", seq, row -> row.getObject(1, OffsetDateTime.class).toInstant());
    }

    private <T> Optional<T> batchAt(String columns, long seq, Database.RowMapper<T> reader) {
        return database.queryOne(
                "select " + columns + " from ledger.log where set_name = ? and last_seq >= ? order by last_seq limit 1",
                reader,
                set,
                seq);
    }

    @Override
    public boolean setAside(ReplicaState seen, Position keep, long generation) {
        return database.queryOne(
                        SET_ASIDE,
                        row -> true,
                        keep.seq(),
                        keep.hash().bytes(),
                        generation,
                        set,
                        seen.generation(),
                        seen.end().hash().bytes())
                .isPresent();
    }

    @Override
    public void readmit(ReplicaState seen, long epoch) {
        database.update(READMIT, set, epoch, seen.incarnation(), seen.epoch());
    }

    @Override
    public void distrustBelow(long epoch) {
        database.update("update ledger.heads set trusted_in = '' where set_name = ? and epoch < ?", set, epoch);
    }

    /** Trusts the only copy of a Set again, as there is no other to compare it with. */
    public void trustSingle(ReplicaState seen) {
        database.update(
                "update ledger.heads set trusted_in = ? where set_name = ? and alone and ledger.incarnation() = ?",
                seen.incarnation(),
                set,
                seen.incarnation());
    }

    @Override
    public boolean startGeneration(long generation, long epoch) {
        return database.update("""
                insert into ledger.heads (set_name, epoch, generation, alone) values (?, ?, ?, false)
                on conflict (set_name) do update set epoch = excluded.epoch, generation = excluded.generation,
                  trusted_in = excluded.trusted_in, alone = false, claimed_by = null, mode = null, objected_at = null
                where heads.epoch < excluded.epoch and heads.generation < excluded.generation""", set, epoch, generation) == 1;
    }

    @Override
    public Map<Long, String> schemas() {
        return log.schemas();
    }

    @Override
    public void addSchema(long fingerprint, String schema) {
        log.addSchema(fingerprint, schema);
    }
}
