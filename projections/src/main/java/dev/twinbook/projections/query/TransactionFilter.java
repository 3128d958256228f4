package dev.twinbook.projections.query;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.projections.sql.KeptMonths;
import dev.twinbook.projections.sql.Term;
import dev.twinbook.projections.sql.Transaction;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.EventType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which transactions are wanted. A part that is null lets all through.
 *
 * @param reader sees only the entries of accounts that it covers, and the filters see no more
 * @param amount of any one entry, without its sign
 * @param from inclusive
 * @param to exclusive
 */
public record TransactionFilter(
        Caller reader,
        List<Term> terms,
        @Nullable String account,
        @Nullable Long amount,
        @Nullable Instant from,
        @Nullable Instant to) {

    /** The transaction as a reader may see it: with no other's account, and no other token's name. */
    public static VisibleTransaction show(Transaction transaction, Caller reader) {
        List<VisibleTransaction.Line> lines = new ArrayList<>();
        for (int i = 0; i < transaction.entries().size(); i++) {
            Entry entry = transaction.entries().get(i);
            if (reader.covers(entry.account())) {
                String other = transaction.counterparty(i);
                lines.add(new VisibleTransaction.Line(entry, other != null && reader.covers(other) ? other : null));
            }
        }
        return new VisibleTransaction(transaction, actor(transaction, reader), metadata(transaction, reader), lines);
    }

    private static @Nullable String actor(Transaction transaction, Caller reader) {
        return reader.prefixes().isEmpty()
                        || transaction.actor().equals(reader.origin().token())
                ? transaction.actor()
                : null;
    }

    /** The only metadata of money from another Set is the sender's name. */
    private static @Nullable Map<String, String> metadata(Transaction transaction, Caller reader) {
        boolean namesAnother = transaction.type() == EventType.MONEY_RECEIVED
                && transaction.payer() != null
                && !reader.covers(transaction.payer());
        return namesAnother ? null : transaction.metadata();
    }

    TransactionFilter within(KeptMonths kept) {
        return kept.has(from == null ? Instant.EPOCH : from)
                ? this
                : new TransactionFilter(reader, terms, account, amount, kept.since(), to);
    }

    Optional<String> order() {
        return terms.stream()
                .filter(term -> term.field().equals(Term.ORDER))
                .map(Term::value)
                .findFirst();
    }

    /** An actor or a type is in most blocks. */
    boolean hasRareTerm() {
        return terms.stream()
                .anyMatch(term ->
                        !term.field().equals(Term.ACTOR) && !term.field().equals(Term.TYPE));
    }

    boolean matches(Transaction transaction) {
        return (from == null || !transaction.time().isBefore(from))
                && (to == null || transaction.time().isBefore(to))
                && hasEntry(
                        transaction, entry -> account == null || entry.account().equals(account))
                && (amount == null || hasEntry(transaction, entry -> Math.abs(entry.amount()) == amount))
                && terms.stream().allMatch(term -> has(transaction, term));
    }

    private boolean hasEntry(Transaction transaction, Predicate<Entry> wanted) {
        for (Entry entry : transaction.entries()) {
            if (wanted.test(entry) && reader.covers(entry.account())) {
                return true;
            }
        }
        return false;
    }

    private boolean has(Transaction transaction, Term term) {
        return switch (term.field()) {
            case Term.ID -> term.value().equals(transaction.id());
            case Term.ORDER -> term.value().equals(transaction.order());
            case Term.ACTOR -> term.value().equals(actor(transaction, reader));
            case Term.TYPE -> term.value().equals(EnumNames.of(transaction.type()));
            default -> term.isIn(transaction.reference(), metadata(transaction, reader));
        };
    }
}
