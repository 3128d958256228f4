package dev.twinbook.projections.sql;

import static java.util.Objects.requireNonNull;

import dev.twinbook.projections.sql.CopyTarget.Retention;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The one place that says which rows of the query index a Set's events should give. */
final class IndexRows {
    /** Takes each row. */
    interface Sink {
        <T> void add(ReadTable<T> table, Instant time, T thing);
    }

    private record BlockTerm(Transaction first, Term term) {}

    private record Label(String kind, String name, Event event) {}

    private record LabelTerm(Label label, long hash) {}

    private static final ReadTable<TransactionBlock> BLOCKS = new ReadTable<TransactionBlock>(
                    "transaction_blocks", Retention.PARTITIONED)
            .column("set_name", block -> block.first.set())
            .column("time", block -> block.first.time())
            .column("seq", block -> block.first.seq())
            .column("last_seq", block -> block.lastSeq)
            .column("amounts", TransactionBlock::amounts)
            .column("transactions", TransactionBlock::pack);

    private static final ReadTable<BlockTerm> BLOCK_TERMS = new ReadTable<BlockTerm>(
                    "transaction_terms", Retention.PARTITIONED)
            .column("hash", row -> row.term().hash())
            .column("time", row -> row.first().time())
            .column("seq", row -> row.first().seq())
            .column("set_name", row -> row.first().set())
            .column("field", row -> row.term().field());

    private static final ReadTable<Label> LABELS = new ReadTable<Label>("labels")
            .column("kind", Label::kind)
            .column("name", Label::name)
            .column("set_name", label -> label.event().set())
            .column("seq", label -> label.event().seq())
            .column("reference", label -> label.event().reference())
            .column("metadata", label -> label.event().metadata());

    private static final ReadTable<LabelTerm> LABEL_TERMS = new ReadTable<LabelTerm>("label_terms")
            .column("hash", LabelTerm::hash)
            .column("seq", row -> row.label().event().seq())
            .column("kind", row -> row.label().kind())
            .column("name", row -> row.label().name())
            .column("set_name", row -> row.label().event().set());

    static final List<ReadTable<?>> TABLES = List.of(BLOCKS, BLOCK_TERMS, LABELS, LABEL_TERMS, ActRow.TABLE);

    private final Sink sink;
    private @Nullable TransactionBlock block;
    private Instant monthEnd = Instant.MIN;

    IndexRows(Sink sink) {
        this.sink = sink;
    }

    void add(Event event) {
        if (!event.entries().isEmpty()) {
            addTransaction(event);
        }
        ActRow act = EventActs.of(event);
        if (act != null) {
            sink.add(ActRow.TABLE, event.time(), act);
        }
        if (event.type() == EventType.ACCOUNT_OPENED || event.type() == EventType.ACCOUNT_UPDATED) {
            Account account = event.accounts().get(0);
            // Without a metadata_seq, only this row can tell a reader that the account was opened with no metadata.
            if (event.reference() != null || !Objects.equals(account.metadataSeq(), 0L)) {
                addLabel(new Label("account", account.account(), event));
            }
        } else if (event.type() == EventType.HOLD_PLACED && (event.reference() != null || event.metadata() != null)) {
            addLabel(new Label("hold", requireNonNull(event.hold()).hold(), event));
        } else if (event.type() == EventType.ORDER_CREATED) {
            // The table of orders has their reference and metadata.
            addTerms(new Label("order", requireNonNull(event.order()).order(), event));
        }
    }

    private void addTransaction(Event event) {
        Transaction transaction = Transaction.of(event);
        if (!event.time().isBefore(monthEnd)) {
            endBlock();
            monthEnd = TableMonth.of(event.time()).end();
        }
        if (block == null) {
            block = new TransactionBlock(transaction);
        }
        block.add(transaction);
        Set<Term> terms = block.terms;
        terms.add(new Term(Term.ACTOR, transaction.actor()));
        terms.add(new Term(Term.TYPE, EnumNames.of(transaction.type())));
        terms.addAll(Term.ofText(transaction.reference(), transaction.metadata()));
        if (transaction.reverses() != null) {
            terms.add(new Term(Term.REVERSES, transaction.reverses()));
        }
        if (event.digest() == null || !transaction.id().equals(event.command())) {
            terms.add(new Term(Term.ID, transaction.id()));
        }
        if (block.isFull()) {
            endBlock();
        }
    }

    private void addLabel(Label label) {
        sink.add(LABELS, label.event().time(), label);
        addTerms(label);
    }

    private void addTerms(Label label) {
        Term.ofText(label.event().reference(), label.event().metadata()).stream()
                .map(Term::hash)
                .distinct()
                .forEach(hash -> sink.add(LABEL_TERMS, label.event().time(), new LabelTerm(label, hash)));
    }

    /** Passes on the block that is being filled, if there is one. */
    void endBlock() {
        TransactionBlock ended = block;
        block = null;
        if (ended != null) {
            sink.add(BLOCKS, ended.first.time(), ended);
            ended.terms.forEach(term -> sink.add(BLOCK_TERMS, ended.first.time(), new BlockTerm(ended.first, term)));
        }
    }
}
