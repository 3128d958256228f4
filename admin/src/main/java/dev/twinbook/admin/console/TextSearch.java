package dev.twinbook.admin.console;

import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.projections.query.ListQueries;
import dev.twinbook.projections.query.TransactionFilter;
import dev.twinbook.projections.query.TransactionQueries;
import dev.twinbook.projections.sql.KeptMonths;
import dev.twinbook.projections.sql.Term;
import dev.twinbook.projections.sql.Transaction;
import dev.twinbook.runtime.database.Database;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds what has a text as its reference or as a metadata value, in any letter case.
 *
 * @param limit for each kind of thing
 */
record TextSearch(LedgerAccess books, Database database, String text, int limit) {
    /** The Sets whose query index is still being filled. */
    List<String> unindexedSets() {
        return database.query("""
                select set_name from books.positions tables left join books.index_positions indexed using (set_name)
                where coalesce(indexed.seq, 0) < tables.seq""", row -> row.getString(1));
    }

    /** One list for each kind. */
    Stream<List<SearchHit>> hits(Caller reader, KeptMonths kept) {
        Term term = new Term(Term.ANY_TEXT, text);
        Currencies currencies = books.currencies();
        ListQueries lists = new ListQueries(database, reader.prefixes(), List.of(term));
        List<Transaction> transactions = new TransactionQueries(database)
                .findKept(
                        books.sets().all().stream().map(SetSpec::name).toList(),
                        new TransactionFilter(reader, List.of(term), null, null, null, null),
                        null,
                        limit,
                        kept)
                .transactions();
        return Stream.of(
                having(
                        term,
                        lists.accounts(new ListQueries.AccountFilter(null, null, null), null, limit),
                        account -> SearchHit.of(account, currencies)),
                having(
                        term,
                        lists.orders(new ListQueries.OrderFilter(null, null, null, null, null), null, null, limit),
                        order -> SearchHit.of(order, currencies)),
                having(
                        term,
                        lists.holds(new ListQueries.HoldFilter(null, null, null), null, limit),
                        hold -> SearchHit.of(hold, currencies)),
                transactions.stream()
                        .map(transaction -> SearchHit.of(transaction, currencies))
                        .toList());
    }

    private static <T> List<SearchHit> having(Term term, ListQueries.Page<T> candidates, Function<T, SearchHit> show) {
        return candidates.items().stream()
                .filter(each -> term.isIn(each.reference(), each.metadata()))
                .map(each -> show.apply(each.thing()))
                .toList();
    }
}
