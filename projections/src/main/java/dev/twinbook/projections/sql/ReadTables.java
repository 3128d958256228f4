package dev.twinbook.projections.sql;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.sql.CopyTarget.Retention;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Document;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Hold;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderPart;
import dev.twinbook.schemas.event.OrderSource;
import dev.twinbook.schemas.event.PartChange;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The SQL read tables: the one place that says which rows the events should give. */
public final class ReadTables {
    /** An entry, with the event that made it. */
    public record Posting(Event event, Entry entry) {}

    /** A part as an event leaves it, and what the event changed. */
    public record PartEvent(Event event, OrderPart part, PartChange change) {
        public static List<PartEvent> of(Event event) {
            return event.partChanges() == null
                    ? List.of()
                    : event.partChanges().stream()
                            .map(change -> new PartEvent(
                                    event, order(event).part(change.part()).orElseThrow(), change))
                            .toList();
        }
    }

    static final String SCHEMA = "books";

    public static final ReadTable<Account> ACCOUNTS = new ReadTable<Account>("accounts")
            .column("account", Account::account)
            .column("set_name", account -> Names.setOf(account.account()))
            .column("currency", Account::currency)
            .column("balance", Account::balance)
            .column("held", Account::held)
            .column("status", account -> EnumNames.of(account.status()))
            .column("version", Account::version)
            .column("allow_negative", Account::allowNegative)
            .column(
                    "per_payment",
                    account ->
                            account.limits() == null ? null : account.limits().perPayment())
            .column(
                    "per_day",
                    account ->
                            account.limits() == null ? null : account.limits().perDay())
            .column(
                    "credit_limit",
                    account ->
                            account.limits() == null ? null : account.limits().creditLimit());

    public static final ReadTable<Order> ORDERS = new ReadTable<Order>("orders")
            .column("order_name", Order::order)
            .column("set_name", order -> Names.setOf(order.order()))
            .column("state", order -> EnumNames.of(order.state()))
            .column("version", Order::version)
            .column("payee", Order::onlyPayee)
            .column("payer", Order::payer)
            .column("amount", order -> order.terms().amount())
            .column("currency", order -> order.terms().currency())
            .column("fee", order -> order.terms().fee())
            .column("refunded", Order::refunded)
            .column("created_at", order -> order.terms().createdAt())
            .column("deadline", Order::deadline)
            .column("reference", order -> order.terms().reference())
            .column("metadata", order -> order.terms().metadata())
            .column("channel", Order::channel)
            .column("charge", Order::charge)
            .column("charged_back", Order::chargedBack)
            .column("refunding", Order::refunding)
            .column(
                    "payees",
                    order -> order.onlyPayee() != null
                            ? null
                            : order.allParts().stream()
                                    .map(OrderPart::payee)
                                    .distinct()
                                    .toList())
            .column(
                    "payers",
                    order -> order.sources() == null
                            ? null
                            : order.sources().stream()
                                    .filter(source -> source.account() != null && source.amount() > 0)
                                    .map(OrderSource::account)
                                    .distinct()
                                    .toList());

    public static final ReadTable<Hold> HOLDS = new ReadTable<Hold>("holds")
            .column("hold", Hold::hold)
            .column("set_name", hold -> Names.setOf(hold.hold()))
            .column("state", hold -> EnumNames.of(hold.state()))
            .column("from_account", Hold::from)
            .column("to_account", Hold::to)
            .column("amount", Hold::amount)
            .column("currency", Hold::currency)
            .column("deadline", Hold::deadline);

    public static final ReadTable<Posting> ENTRIES = new ReadTable<Posting>("entries", Retention.DELETED)
            .column("seq", posting -> posting.event().seq())
            .column("time", posting -> posting.event().time())
            .column("amount", posting -> posting.entry().amount())
            .column("balance", posting -> posting.entry().balance())
            .column("version", posting -> posting.entry().version())
            .column("account", posting -> posting.entry().account())
            .column("set_name", posting -> posting.event().set())
            .column("currency", posting -> posting.entry().currency())
            .column("type", posting -> EnumNames.of(posting.event().type()))
            .column("command", posting -> posting.event().clientCommand())
            .column(
                    "order_name",
                    posting -> posting.event().order() == null
                            ? null
                            : order(posting.event()).order())
            .column("reference", posting -> posting.event().reference())
            .column("metadata", posting -> posting.event().metadata())
            .column("step", posting -> step(posting.event()))
            .column("effective_on", posting -> posting.event().effectiveOn())
            .column("imported", posting -> posting.event().imported() ? true : null);

    /** For each event that has an order. */
    public static final ReadTable<Event> ORDER_EVENTS = events("order_events")
            .column("order_name", event -> order(event).order())
            .column("state", event -> EnumNames.of(order(event).state()))
            .column("version", event -> order(event).version())
            .column("refunded", event -> order(event).refunded())
            .column("payer", event -> order(event).payer())
            .column("effective_on", Event::effectiveOn);

    public static final ReadTable<PartEvent> ORDER_PART_EVENTS = new ReadTable<PartEvent>("order_part_events")
            .column("order_name", row -> order(row.event()).order())
            .column("set_name", row -> row.event().set())
            .column("seq", row -> row.event().seq())
            .column("time", row -> row.event().time())
            .column("effective_on", row -> row.event().effectiveOn())
            .column("order_version", row -> order(row.event()).version())
            .column("part", row -> row.part().part())
            .column("payee", row -> row.part().payee())
            .column("state", row -> EnumNames.of(row.part().state()))
            .column("amount", row -> row.part().amount())
            .column("refunded", row -> row.part().refunded())
            .column("charged_back", row -> row.part().chargedBack())
            .column("fees_kept", row -> row.part().feesKept())
            .column("paid", row -> row.change().paid())
            .column("refunded_change", row -> row.change().refunded())
            .column("charged_back_change", row -> row.change().chargedBack())
            .column("fees_kept_change", row -> row.change().feesKept())
            .column("in_escrow_change", row -> row.change().inEscrow())
            .column("bank_fee", row -> row.change().bankFee());

    /** For each event that has neither an order nor entries. */
    public static final ReadTable<Event> OTHER_EVENTS = events("other_events").column("reason", ReadTables::reason);

    /** For each event that stores a document. */
    public static final ReadTable<Event> DOCUMENT_VERSIONS = new ReadTable<Event>("document_versions")
            .column("document", event -> document(event).document())
            .column("version", event -> document(event).version())
            .column("set_name", Event::set)
            .column("seq", Event::seq)
            .column("time", Event::time)
            .column("content_type", event -> document(event).contentType())
            .column("size", event -> document(event).size())
            .column("sha256", event -> document(event).sha256())
            .column("command", Event::command)
            .column("reference", Event::reference)
            .column("metadata", Event::metadata)
            .largeColumn(
                    "content",
                    event -> document(event).content(),
                    event -> document(event).sha256());

    /** The view of each document's latest version, without the content. */
    public static final ReadTable<Document> DOCUMENTS = new ReadTable<Document>("documents")
            .column("document", Document::document)
            .column("version", Document::version)
            .column("content_type", Document::contentType)
            .column("size", Document::size)
            .column("sha256", Document::sha256);

    static final List<ReadTable<?>> SNAPSHOTS = List.of(ACCOUNTS, ORDERS, HOLDS);

    private ReadTables() {}

    /** Makes the tables and the log's publication, so the log's own tables must exist. */
    public static void install(Database database) {
        database.migrate(SCHEMA);
    }

    /** The last event of a Set that the tables hold, as this connection's transaction sees them. */
    public static Optional<Checkpoint> checkpoint(Connection connection, String set) throws SQLException {
        return Positions.READ_TABLES.of(connection, set);
    }

    public static Instant time(ResultSet row, String column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }

    private static ReadTable<Event> events(String name) {
        return new ReadTable<Event>(name, Retention.DELETED)
                .column("set_name", Event::set)
                .column("seq", Event::seq)
                .column("time", Event::time)
                .column("type", event -> EnumNames.of(event.type()))
                .column("command", Event::command)
                .column("reference", Event::reference)
                .column("metadata", Event::metadata);
    }

    static @Nullable String step(Event event) {
        return event.steps().isEmpty() ? null : event.steps().get(0).id();
    }

    static @Nullable String reason(Event event) {
        return event.reason() == null ? null : EnumNames.of(event.reason());
    }

    private static Order order(Event event) {
        return requireNonNull(event.order());
    }

    private static Document document(Event event) {
        return requireNonNull(event.document());
    }
}
