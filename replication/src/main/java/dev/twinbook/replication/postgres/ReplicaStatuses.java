package dev.twinbook.replication.postgres;

import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.replication.election.OperatorMove;
import dev.twinbook.replication.election.ReplicaStatus;
import dev.twinbook.replication.protocol.CommitMode;
import dev.twinbook.replication.protocol.ReplicaState;
import dev.twinbook.runtime.database.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every Set's status in one city, from one query. */
public record ReplicaStatuses(Map<String, ReplicaStatus> bySet, ReplicaState missing) {
    /** The columns that {@link #copy} reads. */
    static final String COPY_COLUMNS = """
            seq, hash, epoch, generation, ledger.incarnation() as incarnation, trusted_in, alone, staged_hash,
            array(select fingerprint from ledger.schemas) as schemas""";

    private static final String LEASE = "set ";

    private static final String QUERY = """
            select %s, set_name, holder, claimed_by, mode, moved_to, moved_turn,
              coalesce(extract(epoch from ledger.age_of(heard_at)) * 1000, 1e9)::bigint as since_heard,
              ledger.age_of(ready_at) < interval '1 s' as ready,
              ledger.age_of(objected_at) < interval '2 s' as objected
            from (select) as one_row_at_least
            left join ledger.heads on set_name = coalesce(?, set_name)
            left join ledger.leases on job = '%s' || set_name and ledger.is_held(leases)""".formatted(COPY_COLUMNS, LEASE);

    private record Row(@Nullable String set, ReplicaStatus status) {}

    /** The job whose lease a Set's writer holds. */
    public static String leaseOf(String set) {
        return LEASE + set;
    }

    public static ReplicaStatuses read(Database database) {
        return read(database, null);
    }

    static ReplicaStatuses read(Database database, @Nullable String onlySet) {
        List<Row> rows = database.query(QUERY, row -> new Row(row.getString("set_name"), replicaStatus(row)), onlySet);
        Map<String, ReplicaStatus> bySet = new HashMap<>();
        for (Row row : rows) {
            if (row.set() != null) {
                bySet.put(row.set(), row.status());
            }
        }
        ReplicaState any = rows.get(0).status().copy();
        return new ReplicaStatuses(bySet, ReplicaState.missing(any.incarnation(), any.schemas()));
    }

    public ReplicaStatus of(String set) {
        ReplicaStatus replicaStatus = bySet.get(set);
        return replicaStatus != null ? replicaStatus : ReplicaStatus.missing(missing);
    }

    private static ReplicaStatus replicaStatus(ResultSet row) throws SQLException {
        String mode = row.getString("mode");
        return new ReplicaStatus(
                copy(row),
                row.getString("holder"),
                row.getString("claimed_by"),
                mode == null ? null : CommitMode.valueOf(mode),
                Duration.ofMillis(row.getLong("since_heard")),
                row.getBoolean("ready"),
                row.getBoolean("objected"),
                new OperatorMove(row.getString("moved_to"), row.getLong("moved_turn")));
    }

    static ReplicaState copy(ResultSet row) throws SQLException {
        String incarnation = row.getString("incarnation");
        Set<Long> schemas = Set.of((Long[]) row.getArray("schemas").getArray());
        String trustedIn = row.getString("trusted_in");
        if (trustedIn == null) {
            return ReplicaState.missing(incarnation, schemas);
        }
        LogHead head = PostgresLog.head(row);
        byte[] staged = row.getBytes("staged_hash");
        return new ReplicaState(
                incarnation,
                !trustedIn.equals(incarnation),
                row.getBoolean("alone"),
                head.epoch(),
                head.generation(),
                head.position(),
                staged == null ? null : Hash.of(staged),
                schemas);
    }
}
