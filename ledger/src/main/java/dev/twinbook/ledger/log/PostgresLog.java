package dev.twinbook.ledger.log;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.avro.Schemas;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** The logs of every Set in one city's PostgreSQL. Each write is one statement that locks the Set's row. */
public final class PostgresLog implements LogReader {
    /** The columns that {@link #batch} reads. */
    public static final String COLUMNS =
            "set_name, format, generation, first_seq, last_seq, epoch, time, previous_hash, hash, payload";

    /** The condition on {@code ledger.heads} that a copy is not suspect. */
    public static final String TRUSTED = "heads.trusted_in = ledger.incarnation()";

    private static final int PAGE_BATCHES = 2_000;
    private static final int PAGE_BYTES = 4 << 20;

    private static final String APPEND = """
            with fence as (
              update ledger.heads set seq = ?, hash = ?, staged_hash = null
              where set_name = ? and epoch = ? and hash = ? and %s returning 1)
            insert into ledger.log (%s) select ?, ?, ?, ?, ?, ?, ?, ?, ?, ? from fence""".formatted(TRUSTED, COLUMNS);

    private static final String INSERT =
            "insert into ledger.log (" + COLUMNS + ") values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";

    private static final String IS_CURRENT = "select from ledger.heads where set_name = ? and epoch = ? and " + TRUSTED;

    private static final String PAGE = """
            select %1$s from (
              select %1$s, sum(octet_length(payload)) over (order by last_seq) - octet_length(payload) as bytes_before
              from ledger.log where set_name = ? and last_seq > ? order by last_seq limit %2$d) page
            where bytes_before < %3$d order by last_seq""".formatted(COLUMNS, PAGE_BATCHES, PAGE_BYTES);

    private static final String TRUSTED_PAGE = """
            select * from (%s) page
            where exists (select from ledger.heads where set_name = ? and generation = ? and %s)
            order by last_seq""".formatted(PAGE, TRUSTED);

    private final Database database;
    private final BatchReader batchReader;

    public PostgresLog(Database database) {
        this.database = database;
        this.batchReader = new BatchReader(fingerprint -> database.queryOne(
                "select schema from ledger.schemas where fingerprint = ?",
                row -> new Schema.Parser().parse(row.getString(1)),
                fingerprint));
    }

    /** Makes the tables, and stores the current schema beside the log. */
    public void install() {
        database.migrate("ledger");
        requireDurable();
        addSchema(Schemas.EVENT_FINGERPRINT, Schemas.EVENT.toString());
    }

    public void addSchema(long fingerprint, String schema) {
        database.update("insert into ledger.schemas values (?, ?) on conflict do nothing", fingerprint, schema);
    }

    private void requireDurable() {
        List<String> problems = PostgresRequirements.durabilityProblems(database);
        if (!problems.isEmpty()) {
            throw new UnavailableException(problems.get(0));
        }
    }

    /** Takes the log for an epoch, unless it has seen a later one, is suspect or is shared with another city. */
    public Optional<LogHead> claim(String set, long epoch) {
        requireDurable();
        return database.queryOne("""
                insert into ledger.heads (set_name, epoch) values (?, ?)
                on conflict (set_name) do update set epoch = excluded.epoch
                where heads.epoch < excluded.epoch and heads.alone and %s
                returning seq, hash, epoch, generation""".formatted(TRUSTED), PostgresLog::head, set, epoch);
    }

    /** Whether an epoch is still the Set's, in a copy that is not suspect. */
    boolean isCurrent(String set, long epoch) {
        return database.queryOne(IS_CURRENT, row -> true, set, epoch).isPresent();
    }

    /** Puts rows in with no fence, and leaves the head alone: for a restore or a repair, in its own transaction. */
    public static void insert(Connection connection, List<Batch> batches) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement(INSERT)) {
            for (Batch batch : batches) {
                Database.bind(insert, values(batch));
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    /** A batch's values, in the order of the table's columns. */
    public static Object[] values(Batch batch) {
        return new Object[] {
            batch.set(),
            batch.format(),
            batch.generation(),
            batch.firstSeq(),
            batch.lastSeq(),
            batch.epoch(),
            batch.time(),
            batch.previousHash().bytes(),
            batch.hash().bytes(),
            batch.payload()
        };
    }

    /** @return false if the epoch is over, or the batch does not follow the head */
    public boolean append(Batch batch) {
        Stream<Object> head = Stream.of(
                batch.lastSeq(),
                batch.hash().bytes(),
                batch.set(),
                batch.epoch(),
                batch.previousHash().bytes());
        return database.update(
                        APPEND, Stream.concat(head, Stream.of(values(batch))).toArray())
                == 1;
    }

    @Override
    public LogHead head(String set) {
        return database.queryOne(
                        "select seq, hash, epoch, generation from ledger.heads where set_name = ?",
                        PostgresLog::head,
                        set)
                .orElse(new LogHead(Position.START, 0, 1));
    }

    /** The head of every Set that has been opened, from one query. */
    public Map<String, LogHead> heads() {
        return database
                .query(
                        "select seq, hash, epoch, generation, set_name from ledger.heads",
                        row -> Map.entry(row.getString(5), head(row)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public List<Batch> page(String set, long afterSeq) {
        return database.query(PAGE, PostgresLog::batch, set, afterSeq);
    }

    /** A page, unless the copy is suspect or in another generation. */
    public List<Batch> trustedPage(String set, long generation, long afterSeq) {
        return database.query(TRUSTED_PAGE, PostgresLog::batch, set, afterSeq, set, generation);
    }

    @Override
    public Optional<Batch> batchAt(String set, long seq) {
        return database.queryOne(
                        "select " + COLUMNS
                                + " from ledger.log where set_name = ? and last_seq >= ? order by last_seq limit 1",
                        PostgresLog::batch,
                        set,
                        seq)
                .filter(batch -> batch.firstSeq() <= seq);
    }

    @Override
    public List<Schema> eventSchemas() {
        return schemas().values().stream()
                .map(text -> new Schema.Parser().parse(text))
                .toList();
    }

    /** The text of each stored schema, by its fingerprint. */
    public Map<Long, String> schemas() {
        return database
                .query(
                        "select fingerprint, schema from ledger.schemas",
                        row -> Map.entry(row.getLong(1), row.getString(2)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public BatchReader batchReader() {
        return batchReader;
    }

    /** Reads the columns seq, hash, epoch and generation. */
    public static LogHead head(ResultSet row) throws SQLException {
        return new LogHead(new Position(row.getLong(1), Hash.of(row.getBytes(2))), row.getLong(3), row.getLong(4));
    }

    public static Batch batch(ResultSet row) throws SQLException {
        return new Batch(
                row.getString(1),
                row.getInt(2),
                row.getLong(3),
                row.getLong(4),
                row.getLong(5),
                row.getLong(6),
                row.getObject(7, OffsetDateTime.class).toInstant(),
                Hash.of(row.getBytes(8)),
                Hash.of(row.getBytes(9)),
                row.getBytes(10));
    }
}
