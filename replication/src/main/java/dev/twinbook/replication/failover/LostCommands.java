package dev.twinbook.replication.failover;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.command.KnownSets;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.Returns;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.event.Document;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Hold;
import dev.twinbook.schemas.event.Limits;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderTerms;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out from an event the command that a client sent, so that it can be sent again under the same id. */
public final class LostCommands {
    private final KnownSets sets;
    private final Currencies currencies;

    /** The members so far of the batch that the events are in. */
    private final ArrayNode members = Json.MAPPER.createArrayNode();

    public LostCommands(KnownSets sets, Currencies currencies) {
        this.sets = sets;
        this.currencies = currencies;
    }

    /**
     * Empty for a rejection, and for what no client sent, such as a passed deadline or the answer to a step. A batch comes
     * whole with its last event, so the events must be given in their order.
     */
    public Optional<ObjectNode> of(Event event) {
        if (event.ofBatchMember()) {
            if (Objects.equals(requireNonNull(event.batch()).index(), 0)) {
                members.removeAll();
            }
            // Its id may be too long for a command of its own, and is no part of the digest.
            List<ObjectNode> spellings = candidates(event).stream()
                    .flatMap(json -> withAndWithout(json.put("id", "member"), "reference").stream())
                    .toList();
            asSent(spellings, event).ifPresent(member -> members.add(member.<ObjectNode>without("id")));
            return Optional.empty();
        }
        if (event.command().startsWith(Names.OWN)) {
            return Optional.empty();
        }
        return asSent(candidates(event), event);
    }

    /** An event does not say which optional fields were given. The digest does, and must match a client's own retry. */
    private Optional<ObjectNode> asSent(List<ObjectNode> candidates, Event event) {
        return candidates.stream()
                .filter(json -> hasDigestOf(json, event))
                .findFirst()
                .or(() -> candidates.stream().findFirst());
    }

    /** The commands of these events, as JSON Lines. */
    public String lines(List<Event> events) {
        return events.stream()
                .flatMap(event -> of(event).stream())
                .map(json -> json + "\n")
                .collect(Collectors.joining());
    }

    private boolean hasDigestOf(ObjectNode json, Event event) {
        Set<String> channels = Set.copyOf(json.findValuesAsText("channel"));
        try {
            return Objects.equals(
                    new CommandReader(sets, currencies, channels)
                            .readFields(json)
                            .digest(),
                    event.digest());
        } catch (IllegalArgumentException invalid) {
            return false;
        }
    }

    /** It has no default, so that a new type of event does not compile until it is dealt with here. */
    private List<ObjectNode> candidates(Event event) {
        return switch (event.type()) {
            case ACCOUNT_OPENED ->
                List.of(onAccount(event, "open_account")
                        .put("currency", event.accounts().get(0).currency())
                        .put("allow_negative", event.accounts().get(0).allowNegative()));
            case ACCOUNT_UPDATED -> {
                ObjectNode update = onAccount(event, "update_account");
                update.withObjectProperty("metadata");
                yield List.of(update);
            }
            case ACCOUNT_FROZEN -> changedNothing(event) ? List.of() : List.of(onAccount(event, "freeze_account"));
            case ACCOUNT_UNFROZEN -> changedNothing(event) ? List.of() : List.of(onAccount(event, "unfreeze_account"));
            case ACCOUNT_CLOSED -> List.of(onAccount(event, "close_account"));
            case LIMITS_SET -> changedNothing(event) ? List.of() : withAndWithout(limits(event), "credit_limit");
            case TRANSFERRED ->
                event.imported() ? List.of(transfer(event).get(0).put("type", "import_transfer")) : transfer(event);
            case TRANSFER_SENT -> {
                Step step = event.steps().get(0);
                yield List.of(leg(
                        start(event, "transfer"), step.account(), step.counterparty(), step.amount(), step.currency()));
            }
            case TRANSFER_REVERSED ->
                withAndWithout(
                        start(event, "reverse")
                                .put("transfer", event.reverses())
                                .put("set", event.set()),
                        "reference");
            case HOLD_PLACED -> List.of(hold(event));
            case HOLD_CAPTURED -> capture(event);
            case HOLD_UPDATED -> updateHold(event, requireNonNull(event.hold()));
            case BATCH_ACCEPTED -> List.of(batch(event));
            case HOLD_RELEASED -> List.of(onHold(event, "release_hold"));
            case ORDER_CREATED -> LostOrderCommands.create(createOrder(event), requireNonNull(event.order()));
            case ORDER_PAID ->
                event.steps().isEmpty()
                        ? pay(event, requireNonNull(event.order()).payer())
                        : List.of();
            case ORDER_PAYING -> pay(event, event.steps().get(0).counterparty());
            case ORDER_CONFIRMED -> LostOrderCommands.onPart(onOrder(event, "confirm_order"), event);
            case ORDER_CANCELLED -> List.of(onOrder(event, "cancel_order"));
            case ORDER_REFUNDED ->
                event.steps().isEmpty() ? refund(event, LostOrderCommands.refundedAtOnce(event)) : List.of();
            case ORDER_REFUNDING -> refund(event, requireNonNull(event.order()).refunding());
            case ORDER_CHARGED_BACK -> LostOrderCommands.chargeback(onOrder(event, "chargeback_order"), event);
            case ORDER_CHARGEBACK_REVERSED ->
                withAndWithout(
                        start(event, "reverse_chargeback")
                                .put("chargeback", event.reverses())
                                .put("set", event.set())
                                .put("fee", -LostOrderCommands.bankFee(event)),
                        "reference");
            case ORDER_REFUND_DECLINED ->
                event.reverses() == null
                        ? List.of()
                        : withAndWithout(
                                start(event, "return_refund")
                                        .put("refund", event.reverses())
                                        .put("set", event.set())
                                        .put("fee", LostOrderCommands.bankFee(event))
                                        .put("reason", event.steps().get(0).note()),
                                "reference");
            case PAYOUT_SENT -> List.of(payout(event, event.steps().get(0)));
            case PAYOUT_RETURNED -> event.reverses() == null ? List.of() : returnPayout(event);
            case DOCUMENT_STORED -> putDocument(event, requireNonNull(event.document()));
            case STEP_SETTLED ->
                List.of(onStep(event, "settle_step")
                        .put(
                                "outcome",
                                EnumNames.of(requireNonNull(event.steps().get(0).outcome()))));
            case STEP_RESOLVED -> List.of(onStep(event, "resolve_step"));
            case APPROVAL_GRANTED -> decision(event, "approve");
            case APPROVAL_DECLINED -> decision(event, "decline");
            // Nothing has moved yet, and LostApprovals restores the request as its maker's.
            case APPROVAL_REQUESTED, APPROVAL_EXPIRED -> List.of();
            // It changed nothing.
            case REJECTED -> List.of();
            // The writer locks its Set again, as far as the control Set says.
            case BOOKS_LOCKED -> List.of();
            // The deadline passes again.
            case HOLD_EXPIRED, ORDER_EXPIRED, ORDER_CONFIRM_FAILED -> List.of();
            // No client's command does these. The operator changes the control Set again, and notices follow their
            // events.
            case SETTING_CHANGED,
                    ENDPOINT_ADDED,
                    ENDPOINT_REMOVED,
                    NOTIFICATION_DELIVERED,
                    NOTIFICATION_DEFERRED,
                    NOTIFICATION_FAILED,
                    NOTIFICATION_RESENT -> List.of();
            // The other side's part of a step, which LostSteps restores, or which the saga asks for again.
            case MONEY_RECEIVED,
                    MONEY_COLLECTED,
                    TRANSFER_ARRIVED,
                    TRANSFER_RETURNED,
                    ORDER_PAYMENT_DECLINED,
                    PAYOUT_FILED,
                    PAYOUT_PAID,
                    STEP_CONFIRMED,
                    STEP_DISPUTED -> List.of();
        };
    }

    private static List<ObjectNode> decision(Event event, String type) {
        Approval approval = requireNonNull(event.approval());
        return List.of(optional(
                start(event, type).put("command", approval.command()).put("set", event.set()),
                "reason",
                approval.reason()));
    }

    private static ObjectNode start(Event event, String type) {
        ObjectNode json =
                Json.MAPPER.createObjectNode().put("id", event.command()).put("type", type);
        if (event.metadata() != null) {
            event.metadata().forEach(json.putObject("metadata")::put);
        }
        optional(json, "effective_on", event.effectiveOn());
        return optional(json, "reference", event.reference());
    }

    private static ObjectNode optional(ObjectNode json, String field, @Nullable Object value) {
        return value == null ? json : json.put(field, value.toString());
    }

    static List<ObjectNode> withAndWithout(ObjectNode json, String field) {
        return List.of(json, json.deepCopy().without(field));
    }

    /** Such as the freezing of a frozen account, whose event does not say which account it was. */
    private static boolean changedNothing(Event event) {
        return event.accounts().isEmpty();
    }

    private static ObjectNode onAccount(Event event, String type) {
        return start(event, type).put("account", event.accounts().get(0).account());
    }

    private static ObjectNode onHold(Event event, String type) {
        return start(event, type).put("hold", requireNonNull(event.hold()).hold());
    }

    private static ObjectNode onOrder(Event event, String type) {
        return start(event, type).put("order", requireNonNull(event.order()).order());
    }

    private static ObjectNode onStep(Event event, String type) {
        Step step = event.steps().get(0);
        return start(event, type).put("step", step.id()).put("set", event.set()).put("reason", step.note());
    }

    private static ObjectNode leg(ObjectNode json, String from, @Nullable String to, long amount, String currency) {
        return json.put("from", from).put("to", to).put("amount", amount).put("currency", currency);
    }

    static long credited(Event event) {
        return event.entries().stream().mapToLong(Entry::amount).max().orElse(0);
    }

    private static ObjectNode limits(Event event) {
        ObjectNode json = onAccount(event, "set_limits");
        Limits limits = event.accounts().get(0).limits();
        json.put("credit_limit", Limits.creditOf(limits));
        return limits == null
                ? json
                : optional(optional(json, "per_payment", limits.perPayment()), "per_day", limits.perDay());
    }

    private static List<ObjectNode> transfer(Event event) {
        ObjectNode json = start(event, "transfer");
        ArrayNode legs = json.putArray("legs");
        for (int i = 0; i < event.entries().size(); i += 2) {
            Entry credit = event.entries().get(i + 1);
            leg(
                    legs.addObject(),
                    event.entries().get(i).account(),
                    credit.account(),
                    credit.amount(),
                    credit.currency());
        }
        if (event.upTo() != null) {
            ObjectNode only =
                    ((ObjectNode) legs.get(0)).put("up_to", event.upTo()).without("amount");
            return List.of(start(event, "transfer").setAll(only));
        }
        return legs.size() > 1
                ? List.of(json)
                : List.of(start(event, "transfer").setAll((ObjectNode) legs.get(0)), json);
    }

    private ObjectNode batch(Event event) {
        if (members.size() != requireNonNull(event.batch()).size()) {
            throw new IllegalStateException("the events lack members of the batch " + event.command());
        }
        return start(event, "batch").set("commands", members.deepCopy());
    }

    private static List<ObjectNode> capture(Event event) {
        ObjectNode json = onHold(event, "capture_hold").put("amount", credited(event));
        return withAndWithout(json, "amount").stream()
                .flatMap(spelling -> Stream.of(spelling, spelling.deepCopy().put("final", false)))
                .toList();
    }

    private static List<ObjectNode> updateHold(Event event, Hold hold) {
        ObjectNode json = onHold(event, "update_hold").put("amount", hold.amount());
        optional(json, "expires_in", until(event, hold.deadline()));
        return List.of(json, json.deepCopy().without("amount"), json.deepCopy().without("expires_in"));
    }

    private static ObjectNode hold(Event event) {
        Hold hold = requireNonNull(event.hold());
        ObjectNode json = leg(onHold(event, "hold"), hold.from(), hold.to(), hold.amount(), hold.currency());
        return optional(json, "expires_in", until(event, hold.deadline()));
    }

    private static ObjectNode createOrder(Event event) {
        Order order = requireNonNull(event.order());
        OrderTerms terms = order.terms();
        ObjectNode json = onOrder(event, "create_order")
                .put("payee", terms.payee())
                .put("amount", terms.amount())
                .put("currency", terms.currency())
                .put("fee", terms.fee());
        optional(json, "payer", order.payer());
        optional(json, "pay_within", until(event, order.deadline()));
        Long confirmWithin = terms.confirmWithinMillis();
        return optional(json, "confirm_within", confirmWithin == null ? null : Duration.ofMillis(confirmWithin));
    }

    private static @Nullable Duration until(Event event, @Nullable Instant deadline) {
        return deadline == null ? null : Duration.between(event.time(), deadline);
    }

    private static List<ObjectNode> pay(Event event, @Nullable String payer) {
        return LostOrderCommands.pay(onOrder(event, "pay_order"), event, payer);
    }

    private static List<ObjectNode> refund(Event event, long amount) {
        return LostOrderCommands.refund(onOrder(event, "refund_order"), event, amount);
    }

    private static List<ObjectNode> putDocument(Event event, Document document) {
        ObjectNode json = start(event, "put_document")
                .put("document", document.document())
                .put("content", document.content())
                .put("content_type", document.contentType())
                .put("if_version", document.version() - 1);
        return withAndWithout(json, "if_version").stream()
                .flatMap(spelling -> withAndWithout(spelling, "content_type").stream())
                .toList();
    }

    private static List<ObjectNode> returnPayout(Event event) {
        Step step = event.steps().get(0);
        ObjectNode json = start(event, "return_payout")
                .put("payout", event.reverses())
                .put("set", event.set())
                .put("fee", Returns.payoutFee(event));
        return withAndWithout(optional(json, "reason", step.note()), "reference");
    }

    private static ObjectNode payout(Event event, Step step) {
        return optional(start(event, "payout"), "name", step.details().name())
                .put("account", step.account())
                .put("channel", step.peer())
                .put("amount", step.amount())
                .put("currency", step.currency())
                .put("destination", step.counterparty());
    }
}
