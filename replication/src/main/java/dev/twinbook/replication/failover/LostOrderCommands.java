package dev.twinbook.replication.failover;

import static dev.twinbook.replication.failover.LostCommands.credited;
import static dev.twinbook.replication.failover.LostCommands.withAndWithout;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderPart;
import dev.twinbook.schemas.event.OrderSource;
import dev.twinbook.schemas.event.PartChange;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways in which a client may have spelt a command about an order's parts, fees and sources. */
final class LostOrderCommands {
    private LostOrderCommands() {}

    /** @param simple the command with a payee, an amount and a fee */
    static List<ObjectNode> create(ObjectNode simple, Order order) {
        ObjectNode withParts = simple.deepCopy().without(List.of("payee", "amount", "fee"));
        ArrayNode parts = withParts.putArray("parts");
        for (OrderPart part : order.allParts()) {
            parts.addObject()
                    .put("part", part.part())
                    .put("payee", part.payee())
                    .put("amount", part.amount())
                    .set("fees", Json.MAPPER.valueToTree(part.fees()));
        }
        ObjectNode withFees = simple.deepCopy().without("fee");
        withFees.set("fees", parts.get(0).get("fees"));
        return order.parts() == null ? List.of(simple, withFees, withParts) : List.of(withParts, withFees);
    }

    static List<ObjectNode> pay(ObjectNode json, Event event, @Nullable String payer) {
        Step step = event.steps().isEmpty() ? null : event.steps().get(0);
        List<OrderSource> paid = requireNonNull(event.order()).allSources();
        ObjectNode withSources = json.deepCopy();
        ArrayNode sources = withSources.putArray("sources");
        for (OrderSource source : paid) {
            ObjectNode item = sources.addObject();
            if (source.account() == null) {
                item.put("channel", source.channel());
            } else if (source.upTo() == null) {
                item.put("account", source.account()).put("amount", source.amount());
            } else {
                item.put("account", source.account()).put("up_to", source.upTo());
            }
        }
        if (requireNonNull(event.order()).sources() != null) {
            return List.of(withSources);
        }
        if (step != null && step.kind().atBank()) {
            sources.addObject().put("channel", step.peer());
            return List.of(json.put("channel", step.peer()), withSources);
        }
        return List.of(json.deepCopy().put("payer", payer), json, withSources);
    }

    static List<ObjectNode> onPart(ObjectNode json, Event event) {
        List<PartChange> changes = event.partChanges();
        if (changes == null) {
            return List.of(json, json.deepCopy().put("part", OrderPart.ONLY));
        }
        return changes.size() > 1
                ? List.of(json)
                : withAndWithout(json.put("part", changes.get(0).part()), "part");
    }

    static List<ObjectNode> refund(ObjectNode json, Event event, long amount) {
        return event.partChanges() != null && event.partChanges().size() > 1
                ? List.of(json)
                : onPart(json.put("amount", amount), event).stream()
                        .flatMap(spelling -> withAndWithout(spelling, "amount").stream())
                        .toList();
    }

    static long refundedAtOnce(Event event) {
        return event.partChanges() == null
                ? credited(event)
                : event.partChanges().stream().mapToLong(PartChange::refunded).sum();
    }

    static List<ObjectNode> chargeback(ObjectNode json, Event event) {
        json.put(
                "amount",
                event.partChanges() == null
                        ? credited(event)
                        : event.partChanges().get(0).chargedBack());
        if (bankFee(event) > 0) {
            json.put("fee", bankFee(event));
        }
        return onPart(json, event).stream()
                .flatMap(spelling -> withAndWithout(spelling, "reference").stream())
                .toList();
    }

    static long bankFee(Event event) {
        return event.partChanges() == null
                ? 0
                : event.partChanges().stream().mapToLong(PartChange::bankFee).sum();
    }
}
