package dev.twinbook.gateway.api;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.projections.query.Place;
import dev.twinbook.projections.query.TransactionFilter;
import dev.twinbook.projections.query.TransactionQueries;
import dev.twinbook.projections.query.VisibleTransaction;
import dev.twinbook.projections.sql.KeptMonths;
import dev.twinbook.projections.sql.Term;
import dev.twinbook.projections.sql.Transaction;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Step;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The events that moved money: as a list, and by the id of their command. */
public record TransactionApi(LedgerAccess books, Database database, TableWait tables, ZoneId zone) implements Api {
    private record EntryView(
            String account,
            long amount,
            String currency,
            int scale,
            @Nullable String counterparty) {}

    private record TransactionView(
            String id,
            String set,
            long seq,
            Instant time,
            LocalDate effectiveOn,
            EventType type,
            @Nullable String reference,
            @Nullable Map<String, String> metadata,
            @Nullable String actor,
            @Nullable String order,
            List<EntryView> entries,
            @Nullable String reverses,
            @Nullable String reversedBy) {}

    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().get("/v1/transactions", Scope.READ, this::list);
        routes.byName().get("/v1/transactions/{id}", Scope.READ, this::one);
    }

    private CompletableFuture<Answer> list(Call call) throws InvalidException {
        ListRequest request = new ListRequest(
                call, "transactions", "reference", "account", "order", "amount", "type", "actor", "from", "to");
        List<Term> terms = new ArrayList<>();
        addIfGiven(terms, Term.ORDER, request.name("order", books.sets()));
        terms.addAll(request.textTerms());
        addIfGiven(terms, Term.ACTOR, request.text("actor"));
        addIfGiven(terms, Term.TYPE, request.word("type", EventType.class));
        Caller reader = ReadAuthorizer.of(call, books).caller();
        TransactionFilter filter = new TransactionFilter(
                reader,
                terms,
                request.name("account", books.sets()),
                request.amount(),
                request.time("from", zone),
                request.time("to", zone));
        Place before = request.afterPlace();
        IndexWait index = new IndexWait(books, database, tables);
        List<String> sets = filter.account() == null ? index.allSets() : List.of(Names.setOf(filter.account()));
        return index.once(call, sets, () -> {
            TransactionQueries.Matches found =
                    new TransactionQueries(database).find(sets, filter, before, request.limit);
            return request.page(
                    views(found.transactions(), reader),
                    found.more(),
                    last -> List.of(last.time(), last.set(), last.seq()));
        });
    }

    private static void addIfGiven(List<Term> terms, String field, @Nullable String value) {
        if (value != null) {
            terms.add(new Term(field, value));
        }
    }

    /** What a token may not see is missing, in the same words as what does not exist. */
    private CompletableFuture<Answer> one(Call call) throws InvalidException {
        call.allowOnly(List.of("set", "seq", "read"));
        String id = call.path("id");
        String named = call.query("set");
        String set = named == null ? books.sets().first() : TextChecks.set("set", named, books.sets());
        long seq = Paging.number(call, "seq", 0);
        Caller reader = ReadAuthorizer.of(call, books).caller();
        return books.router()
                .read(set, StateTable.IDEMPOTENCY_RECORDS, id)
                .thenComposeAsync(
                        remembered -> new IndexWait(books, database, tables)
                                .once(
                                        call,
                                        List.of(set),
                                        () -> Answer.json((seq > 0
                                                        ? at(set, seq, id)
                                                        : remembered.flatMap(found -> fromLog(set, found.seq())))
                                                .filter(found -> found.entries().stream()
                                                        .anyMatch(entry -> reader.covers(entry.account())))
                                                .or(() -> seq > 0 ? Optional.empty() : fromIndex(set, id, reader))
                                                .map(found -> views(List.of(found), reader)
                                                        .get(0))
                                                .orElseThrow(() -> missing(set)))),
                        call.loop());
    }

    private Problem missing(String set) {
        KeptMonths kept = database.call(KeptMonths::read);
        return new Problem(
                404,
                "the Set " + set + " has no such transaction"
                        + (kept.hasAll()
                                ? ""
                                : ". To search the dropped months for one of a deadline or from another Set, "
                                        + kept.remedy(kept.droppedFrom())));
    }

    private Optional<Transaction> at(String set, long seq, String id) {
        return books.log()
                .eventAt(set, seq)
                .map(Transaction::of)
                .filter(found -> found.id().equals(id));
    }

    /** A command that waited for a step has two events. Its transaction is the first that moved money. */
    private Optional<Transaction> fromLog(String set, long seq) {
        return books.log()
                .eventAt(set, seq)
                .flatMap(last -> Stream.concat(
                                last.steps().stream()
                                        .map(Step::opening)
                                        .filter(opening ->
                                                opening.command().equals(last.command()) && opening.seq() < seq)
                                        .flatMap(opening -> books.log().eventAt(set, opening.seq()).stream())
                                        .filter(opened -> opened.command().equals(last.command())),
                                Stream.of(last))
                        .filter(event -> !event.entries().isEmpty())
                        .findFirst()
                        .map(Transaction::of));
    }

    /** The writer remembers neither a deadline's id nor that of a command which another Set took. */
    private Optional<Transaction> fromIndex(String set, String id, Caller reader) {
        TransactionFilter filter =
                new TransactionFilter(reader, List.of(new Term(Term.ID, id)), null, null, null, null);
        return new TransactionQueries(database)
                .findKept(List.of(set), filter, null, 1, database.call(KeptMonths::read)).transactions().stream()
                        .findFirst();
    }

    private List<TransactionView> views(List<Transaction> transactions, Caller reader) {
        Map<Place, String> reversals = new TransactionQueries(database).reversals(transactions);
        return transactions.stream()
                .map(each -> view(TransactionFilter.show(each, reader), reversals.get(Place.of(each))))
                .toList();
    }

    private TransactionView view(VisibleTransaction visible, @Nullable String reversedBy) {
        Transaction whole = visible.whole();
        List<EntryView> entries = visible.lines().stream()
                .map(line -> new EntryView(
                        line.entry().account(),
                        line.entry().amount(),
                        line.entry().currency(),
                        books.currencies().scale(line.entry().currency()),
                        line.counterparty()))
                .toList();
        return new TransactionView(
                whole.id(),
                whole.set(),
                whole.seq(),
                whole.time(),
                Objects.requireNonNullElse(whole.effectiveOn(), LocalDate.ofInstant(whole.time(), zone)),
                whole.type(),
                whole.reference(),
                visible.metadata(),
                visible.actor(),
                whole.order(),
                entries,
                whole.reverses(),
                reversedBy);
    }
}
