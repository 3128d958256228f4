package dev.twinbook.projections.query;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.sql.EntryPage;
import dev.twinbook.projections.sql.KeptMonths;
import dev.twinbook.projections.sql.Term;
import dev.twinbook.projections.sql.Transaction;
import dev.twinbook.projections.sql.TransactionBlock;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.TextLength;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds transactions in the query index. */
public record TransactionQueries(Database database) {
    /** @param more whether another match follows */
    public record Matches(List<Transaction> transactions, boolean more) {}

    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final Instant END_OF_TIME = Instant.parse("9999-12-31T00:00:00Z");
    /** A page ends early once it has this many. */
    private static final int ENTRIES_A_PAGE = 20_000;
    /** A token with more accounts than this finds its transactions sooner among all than account by account. */
    private static final int MAX_ACCOUNTS_PROBED = 2_000;

    /** The blocks of one query are in memory together, and one with a transfer of many legs may have 1 MiB. */
    private static final int SEQS_A_QUERY = 64;

    private static final String AT_PLACES = BlockScan.BLOCKS_AT.replace("%s", """
            select ?::text collate "C" as set_name, 'epoch'::timestamptz + millis * interval '1 millisecond' as time, seq
            from unnest(?::bigint[], ?::bigint[]) given (millis, seq)""");

    private static final String WITH_HASHES = """
            select transactions from books.transaction_blocks where (set_name, time, seq) in (
              select set_name, time, seq from books.transaction_terms where hash = any(?))""";

    /**
     * Newest first. The filter's first term should be its rarest. If more matches may be in a dropped month, it gives
     * those that are kept, and refuses the page after them.
     *
     * @param before the last of the page before
     */
    public Matches find(List<String> sets, TransactionFilter filter, @Nullable Place before, int limit) {
        return KeptMonths.during(database, kept -> {
            Matches found = findKept(sets, filter, before, limit, kept);
            if (found.more() || kept.hasAll()) {
                return found;
            }
            Instant needed = neededFrom(filter, kept);
            if (found.transactions().isEmpty()) {
                kept.require(needed);
            }
            return new Matches(found.transactions(), !kept.has(needed));
        });
    }

    private Instant neededFrom(TransactionFilter filter, KeptMonths kept) {
        if (filter.account() != null
                && filter.reader().covers(filter.account())
                && !kept.mayLackEntriesOf(database, filter.account())) {
            return kept.since();
        }
        Instant from = Objects.requireNonNullElse(filter.from(), Instant.EPOCH);
        // A token of some accounts must not learn when another's order was made.
        return filter.order()
                .filter(order -> filter.reader().prefixes().isEmpty())
                .map(order -> kept.neededByOrder(database, order))
                .filter(from::isBefore)
                .orElse(from);
    }

    /** The same, in the kept months alone. */
    public Matches findKept(
            List<String> sets, TransactionFilter wanted, @Nullable Place before, int limit, KeptMonths kept) {
        TransactionFilter filter = wanted.within(kept);
        Place end = new Place(Objects.requireNonNullElse(filter.to(), END_OF_TIME), "", 0);
        Place start = before == null ? end : before;
        MonotonicTime deadline = MonotonicTime.in(TIMEOUT);
        Optional<List<String>> accounts = accountsToProbe(filter);
        List<BlockScan> scans = new ArrayList<>();
        for (String set : sets) {
            List<String> here = accounts.map(all ->
                            all.stream().filter(name -> Names.isIn(name, set)).toList())
                    .orElse(null);
            if ((here == null || !here.isEmpty()) && (filter.account() == null || Names.isIn(filter.account(), set))) {
                scans.add(new BlockScan(database, filter, here, start.in(set), deadline));
            }
        }
        List<Transaction> page = new ArrayList<>();
        int entries = 0;
        long metadata = 0;
        Optional<BlockScan> next = newest(scans);
        while (next.isPresent() && page.size() < limit && entries < ENTRIES_A_PAGE && metadata < TextLength.OF_A_PAGE) {
            Transaction taken = next.get().take();
            page.add(taken);
            metadata += TextLength.of(taken.metadata());
            entries += (int) taken.entries().stream()
                    .filter(entry -> filter.reader().covers(entry.account()))
                    .count();
            next = newest(scans);
        }
        return new Matches(page, next.isPresent());
    }

    private static Optional<BlockScan> newest(List<BlockScan> scans) {
        return scans.stream()
                .filter(scan -> scan.peek() != null)
                .max(Comparator.comparing(scan -> Place.of(requireNonNull(scan.peek()))));
    }

    /** Empty if a term, or reading every block, is likely to be quicker than the entries of some accounts. */
    private Optional<List<String>> accountsToProbe(TransactionFilter filter) {
        if (filter.account() != null && !filter.reader().covers(filter.account())) {
            return Optional.of(List.of());
        }
        if (filter.hasRareTerm()) {
            return Optional.empty();
        }
        if (filter.account() != null) {
            return Optional.of(List.of(filter.account()));
        }
        if (filter.reader().prefixes().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Conditions()
                        .startingWith(filter.reader().prefixes(), "account")
                        .query(
                                database,
                                "select account from books.accounts where %s limit " + (MAX_ACCOUNTS_PROBED + 1),
                                row -> row.getString(1)))
                .filter(covered -> covered.size() <= MAX_ACCOUNTS_PROBED);
    }

    /** The id of the reversal of each of these that has one. */
    public Map<Place, String> reversals(List<Transaction> transactions) {
        List<Transaction> transfers = transactions.stream()
                .filter(each -> each.type() == EventType.TRANSFERRED)
                .toList();
        KeptMonths kept = database.call(KeptMonths::read);
        transfers.forEach(transfer -> kept.require(transfer.time()));
        Long[] hashes = transfers.stream()
                .map(transfer -> new Term(Term.REVERSES, transfer.id()).hash())
                .toArray(Long[]::new);
        Map<String, String> bySetAndId = new HashMap<>();
        for (byte[] block : database.query(WITH_HASHES, row -> row.getBytes(1), (Object) hashes)) {
            TransactionBlock.unpack(block).stream()
                    .filter(each -> each.reverses() != null)
                    .forEach(reversal -> bySetAndId.put(reversal.set() + " " + reversal.reverses(), reversal.id()));
        }
        Map<Place, String> reversals = new HashMap<>();
        for (Transaction transfer : transfers) {
            String reversal = bySetAndId.get(transfer.set() + " " + transfer.id());
            if (reversal != null) {
                reversals.put(Place.of(transfer), reversal);
            }
        }
        return reversals;
    }

    /** The page with each entry's counterparty, where it has one that the reader may see. */
    public EntryPage withCounterparties(String account, EntryPage page, Caller reader) {
        List<EntryPage.Line> lines = new ArrayList<>();
        for (int from = 0; from < page.entries().size(); from += SEQS_A_QUERY) {
            List<EntryPage.Line> some =
                    page.entries().subList(from, Math.min(page.entries().size(), from + SEQS_A_QUERY));
            Map<Long, @Nullable String> byVersion = counterparties(account, some);
            for (EntryPage.Line line : some) {
                String other = byVersion.get(line.version());
                lines.add(line.withCounterparty(other != null && reader.covers(other) ? other : null));
            }
        }
        return new EntryPage(lines, page.next());
    }

    /** By the account's version. No transaction is kept, since each may have thousands of entries. */
    private Map<Long, @Nullable String> counterparties(String account, List<EntryPage.Line> lines) {
        String set = Names.setOf(account);
        Set<Long> seqs = lines.stream().map(EntryPage.Line::seq).collect(Collectors.toSet());
        Set<Long> versions = lines.stream().map(EntryPage.Line::version).collect(Collectors.toSet());
        Set<Long> missing = new HashSet<>(seqs);
        Map<Long, @Nullable String> byVersion = new HashMap<>();
        Consumer<Transaction> note = transaction -> {
            for (int i = 0; i < transaction.entries().size(); i++) {
                Entry entry = transaction.entries().get(i);
                if (versions.contains(entry.version()) && entry.account().equals(account)) {
                    byVersion.put(entry.version(), transaction.counterparty(i));
                }
            }
        };
        database
                .query(
                        AT_PLACES,
                        row -> row.getBytes(1),
                        set,
                        lines.stream().map(line -> line.time().toEpochMilli()).toArray(Long[]::new),
                        lines.stream().map(EntryPage.Line::seq).toArray(Long[]::new))
                .stream()
                .flatMap(block -> TransactionBlock.unpack(block).stream())
                .filter(transaction -> missing.remove(transaction.seq()))
                .forEach(note);
        // While the index is being filled, the log gives the rest.
        LogReader log = new PostgresLog(database);
        for (long seq : seqs) {
            if (missing.contains(seq)) {
                log.batchAt(set, seq).stream()
                        .flatMap(batch -> log.batchReader().events(batch).stream())
                        .filter(event -> missing.remove(event.seq()))
                        .map(Transaction::of)
                        .forEach(note);
            }
        }
        return byVersion;
    }
}
