package dev.twinbook.replication.postgres;

import dev.twinbook.replication.protocol.Witness;
import dev.twinbook.replication.protocol.WitnessRecord;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLState;

/** A Set's row in the witness's database. */
public final class PostgresWitness implements Witness {
    /** A witness that was restored or promoted may have lost a record, so its old rows count for nothing. */
    private static final String INCARNATION = """
            ((pg_control_system()).system_identifier || '/' || left(pg_walfile_name(pg_current_wal_lsn()), 8)
              || '/' || (select oid from pg_database where datname = current_database())
              || '/' || to_regclass('twinbook_verdicts')::oid)""";

    /** One statement instead of a migration, which takes seconds across a long link. */
    private static final String INSTALL = """
            do $$ begin
              perform pg_advisory_xact_lock(hashtext('twinbook_verdicts'));
              create table if not exists twinbook_verdicts (
                set_name text primary key, generation bigint not null, epoch bigint not null, sole text,
                trusted_in text not null);
            end $$""";

    private static final String TRUSTED = "stored.trusted_in = " + INCARNATION;

    private static final String GRANT = """
            update twinbook_verdicts stored set epoch = ?, sole = ?
            where set_name = ? and generation = ? and epoch < ? and (sole is null or sole = ?) and %s
              and current_setting('fsync') = 'on' and %s""".formatted(TRUSTED, Database.DURABLY);

    private static final String RECORD = """
            insert into twinbook_verdicts as stored select ?, ?, ?, ?, %s where %s
            on conflict (set_name) do update set
              generation = excluded.generation, epoch = excluded.epoch, sole = excluded.sole, trusted_in = excluded.trusted_in
            where (stored.generation, stored.epoch) < (excluded.generation, excluded.epoch) or not %s""".formatted(INCARNATION, Database.DURABLY, TRUSTED);

    private final @Nullable Database database;
    private final String set;

    /** @param database null where no witness is configured, which is like one that never answers */
    public PostgresWitness(@Nullable Database database, String set) {
        this.database = database;
        this.set = set;
    }

    /** By Set. Makes the table if the witness is new. */
    public static Map<String, WitnessRecord> records(Database database) {
        try {
            return read(database);
        } catch (UnavailableException e) {
            if (!(e.getCause() instanceof SQLException cause)
                    || !PSQLState.UNDEFINED_TABLE.getState().equals(cause.getSQLState())) {
                throw e;
            }
            database.update(INSTALL);
            return read(database);
        }
    }

    private static Map<String, WitnessRecord> read(Database database) {
        return database
                .query(
                        "select set_name, generation, epoch, sole from twinbook_verdicts stored where " + TRUSTED,
                        row -> Map.entry(
                                row.getString(1), new WitnessRecord(row.getLong(2), row.getLong(3), row.getString(4))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public Optional<WitnessRecord> read() {
        return Optional.ofNullable(records(database()).get(set));
    }

    @Override
    public boolean grant(WitnessRecord witnessRecord) {
        return database()
                        .update(
                                GRANT,
                                witnessRecord.epoch(),
                                witnessRecord.sole(),
                                set,
                                witnessRecord.generation(),
                                witnessRecord.epoch(),
                                witnessRecord.sole())
                == 1;
    }

    @Override
    public void record(WitnessRecord witnessRecord) {
        database().update(RECORD, set, witnessRecord.generation(), witnessRecord.epoch(), witnessRecord.sole());
    }

    /** For a Set that a restore leaves out. */
    public void forget() {
        database().update("delete from twinbook_verdicts where set_name = ? and " + Database.DURABLY, set);
    }

    private Database database() {
        if (database == null) {
            throw new UnavailableException("no witness is configured");
        }
        return database;
    }
}
