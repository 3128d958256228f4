package dev.twinbook.projections.query;

import dev.twinbook.projections.sql.Term;
import dev.twinbook.projections.sql.Transaction;
import dev.twinbook.projections.sql.TransactionBlock;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one Set's transactions that match a filter, newest first, from the blocks that may hold one. */
final class BlockScan {
    private static final int FIRST_BLOCKS = 4;
    private static final int MAX_BLOCKS = 256;

    /** For each place that the inner query gives, the block that holds it. */
    static final String BLOCKS_AT = """
            select transactions from books.transaction_blocks where (set_name, time, seq) in (
              select block.* from (%s) place, lateral (
                select set_name, time, seq from books.transaction_blocks
                where set_name = place.set_name and time <= place.time and (time, seq) <= (place.time, place.seq)
                order by time desc, seq desc limit 1) block)
            order by time desc, seq desc""";

    private static final String BY_ACCOUNTS = BLOCKS_AT.replace("%s", """
            select entry.* from unnest(?::text[]) asked (name), lateral (
              select set_name, time, seq from books.entries
              where account = name collate "C" and time <= ? and time >= ? and (time, seq) < (?, ?)
              order by time desc, version desc limit ?) entry
            order by time desc, seq desc limit ?""");

    private static final String BY_ORDER = BLOCKS_AT.replace("%s", """
            select set_name, time, seq from books.order_events
            where order_name = ? and set_name = ? and (time, seq) < (?, ?)""");

    /** The index of the table alone says which blocks to read. */
    private static final String BY_INDEX = """
            select transactions from (
              select distinct set_name, time, seq from books.TABLE term where %s
              order by time desc, seq desc limit LIMIT) hit
            join books.transaction_blocks using (set_name, time, seq) order by time desc, seq desc""";

    /** The last block that starts before a time may reach past it. */
    private static final String NOT_ENDED_BEFORE = """
            time >= (select coalesce(max(time), '-infinity') from books.transaction_blocks where set_name = ? and time < ?)""";

    private static final String HAS_TERM = """
            exists (select from books.transaction_terms other
              where (other.hash, other.set_name, other.time, other.seq) = (?, term.set_name, term.time, term.seq))""";

    private final Database database;
    private final TransactionFilter filter;
    private final @Nullable List<String> accounts;
    private final MonotonicTime deadline;
    private final Deque<Transaction> found = new ArrayDeque<>();

    /** All that is not before this place has been read. */
    private Place before;

    private int blocks = FIRST_BLOCKS;
    private boolean ended;

    /** @param accounts of this Set, one of which each match has; null to search by the filter's other parts */
    BlockScan(
            Database database,
            TransactionFilter filter,
            @Nullable List<String> accounts,
            Place before,
            MonotonicTime deadline) {
        this.database = database;
        this.filter = filter;
        this.accounts = accounts;
        this.before = before;
        this.deadline = deadline;
    }

    /** The next match, or null at the end. */
    @Nullable
    Transaction peek() {
        while (found.isEmpty() && !ended) {
            if (deadline.hasPassed()) {
                throw new UnavailableException("the search took too long; narrow it with from and to");
            }
            read();
        }
        return found.peekFirst();
    }

    Transaction take() {
        return found.removeFirst();
    }

    private void read() {
        Place start = before;
        for (byte[] block : fetch()) {
            List<Transaction> transactions = TransactionBlock.unpack(block);
            for (int i = transactions.size() - 1; i >= 0; i--) {
                Transaction transaction = transactions.get(i);
                Place place = Place.of(transaction);
                if (place.compareTo(before) < 0) {
                    before = place;
                    if (filter.matches(transaction)) {
                        found.add(transaction);
                    }
                }
            }
        }
        ended = before.equals(start) || (filter.from() != null && before.time().isBefore(filter.from()));
        blocks = Math.min(MAX_BLOCKS, 3 * blocks);
    }

    private List<byte[]> fetch() {
        if (accounts != null) {
            return database.query(
                    BY_ACCOUNTS,
                    row -> row.getBytes(1),
                    accounts.toArray(String[]::new),
                    before.time(),
                    Objects.requireNonNullElse(filter.from(), Instant.EPOCH),
                    before.time(),
                    before.seq(),
                    blocks,
                    blocks);
        }
        Optional<String> order = filter.order();
        if (order.isPresent()) {
            return database.query(
                    BY_ORDER, row -> row.getBytes(1), order.get(), before.set(), before.time(), before.seq());
        }
        Conditions where = new Conditions()
                .and("set_name = ?", before.set())
                .and("time <= ?", before.time())
                .and("(time, seq) < (?, ?)", before.time(), before.seq())
                .and(NOT_ENDED_BEFORE, before.set(), filter.from());
        boolean byTerms = filter.amount() == null ? !filter.terms().isEmpty() : filter.hasRareTerm();
        String sql = BY_INDEX.replace("TABLE", byTerms ? "transaction_terms" : "transaction_blocks");
        if (!byTerms) {
            where.and("position(? in amounts) > 0 or amounts = ''", (Object)
                    (filter.amount() == null ? null : TransactionBlock.amountMarker(filter.amount())));
        } else {
            Term first = filter.terms().get(0);
            where.and("hash = ?", first.hash())
                    .and("field = ?", first.field().equals(Term.ANY_TEXT) ? null : first.field());
            filter.terms().stream().skip(1).limit(3).forEach(term -> where.and(HAS_TERM, term.hash()));
        }
        return where.query(database, sql.replace("LIMIT", Integer.toString(blocks)), row -> row.getBytes(1));
    }
}
