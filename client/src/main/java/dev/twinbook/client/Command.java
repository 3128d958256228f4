package dev.twinbook.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/**
 * An immutable command. The ledger checks its fields, so a wrong one comes back as an {@code invalid} reply.
 *
 * <p>The id is the idempotency key. Make it from your own records, so that it is the same after your own restart.
 * Amounts are in minor units.
 */
public final class Command {
    public record Leg(String from, String to, long amount, String currency) {}

    private final ObjectNode fields;

    private Command(ObjectNode fields) {
        this.fields = fields;
    }

    /** A command of any type, to be filled in with {@code with}. */
    public static Command of(String id, String type) {
        return new Command(Response.JSON.createObjectNode().put("id", id).put("type", type));
    }

    public static Command openAccount(String id, String account, String currency) {
        return of(id, "open_account").with("account", account).with("currency", currency);
    }

    /** Replaces the account's metadata. */
    public static Command updateAccount(String id, String account, Map<String, String> metadata) {
        return of(id, "update_account").with("account", account).withMetadata(metadata);
    }

    public static Command transfer(String id, String from, String to, long amount, String currency) {
        return of(id, "transfer").with("from", from).with("to", to).withMoney(amount, currency);
    }

    /** All or none, within one Set. */
    public static Command transfer(String id, List<Leg> legs) {
        return of(id, "transfer").withTree("legs", legs);
    }

    /** Moves all of the account's own money, but at most {@code upTo}. The reply has the amount. */
    public static Command transferUpTo(String id, String from, String to, long upTo, String currency) {
        return of(id, "transfer")
                .with("from", from)
                .with("to", to)
                .with("up_to", upTo)
                .with("currency", currency);
    }

    /** A past transfer from another ledger. It needs an {@code admin} token. */
    public static Command importTransfer(String id, Leg leg, LocalDate day) {
        return transfer(id, leg.from(), leg.to(), leg.amount(), leg.currency())
                .with("type", "import_transfer")
                .effectiveOn(day);
    }

    /** All or none, in order, within one Set. The members' own ids are dropped: member N is named {@code id/N}. */
    public static Command batch(String id, List<Command> members) {
        return of(id, "batch")
                .withTree(
                        "commands",
                        members.stream()
                                .map(member -> member.copy().<ObjectNode>without("id"))
                                .toList());
    }

    /** Lets a command that awaits an approval be decided now. Its {@code pending} reply has its id and its Set. */
    public static Command approve(String id, String command, String set) {
        return of(id, "approve").with("command", command).with("set", set);
    }

    /** Rejects a command that awaits an approval. */
    public static Command decline(String id, String command, String set) {
        return of(id, "decline").with("command", command).with("set", set);
    }

    public static Command createOrder(String id, String order, String payee, long amount, String currency) {
        return of(id, "create_order").with("order", order).with("payee", payee).withMoney(amount, currency);
    }

    public static Command payOrder(String id, String order) {
        return of(id, "pay_order").with("order", order);
    }

    /** A basket: each part has its own payee and fees. */
    public static Command createOrder(String id, String order, List<Basket.Part> parts, String currency) {
        return of(id, "create_order")
                .with("order", order)
                .withTree("parts", parts)
                .with("currency", currency);
    }

    /** All or none. A channel comes last, and pays the rest. */
    public static Command payOrder(String id, String order, List<Basket.Source> sources) {
        return payOrder(id, order).withTree("sources", sources);
    }

    /** For an order with one payee, in place of {@code fee}. */
    public Command withFees(List<Basket.Fee> fees) {
        return withTree("fees", fees);
    }

    public static Command confirmOrder(String id, String order) {
        return of(id, "confirm_order").with("order", order);
    }

    public static Command refundOrder(String id, String order, long amount) {
        return of(id, "refund_order").with("order", order).with("amount", amount);
    }

    public Command with(String field, String value) {
        return new Command(copy().put(field, value));
    }

    public Command with(String field, long value) {
        return new Command(copy().put(field, value));
    }

    public Command with(String field, boolean value) {
        return new Command(copy().put(field, value));
    }

    public Command with(String field, Duration value) {
        return with(field, value.toString());
    }

    /** The day on which the command counts in the books. */
    public Command effectiveOn(LocalDate day) {
        return with("effective_on", day.toString());
    }

    public Command withMetadata(Map<String, String> metadata) {
        return withTree("metadata", metadata);
    }

    private Command withMoney(long amount, String currency) {
        return new Command(copy().put("amount", amount).put("currency", currency));
    }

    private Command withTree(String field, Object value) {
        return new Command(copy().set(field, Response.JSON.valueToTree(value)));
    }

    private ObjectNode copy() {
        return fields.objectNode().setAll(fields);
    }

    public String id() {
        return fields.path("id").asText();
    }

    PendingCommand pending() {
        try {
            return new PendingCommand(id(), Response.JSON.writeValueAsBytes(fields));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Its JSON. */
    @Override
    public String toString() {
        return fields.toString();
    }
}
