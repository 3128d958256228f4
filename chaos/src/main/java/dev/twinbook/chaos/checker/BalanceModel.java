package dev.twinbook.chaos.checker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.twinbook.chaos.checker.CampaignHistory.Sent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The balances that accepted commands must leave, all in USD. Once every hold has ended and every paid order has
 * closed, these do not depend on the order of events, and nothing is in flight or in escrow.
 */
final class BalanceModel {
    private final Map<String, Long> balances = new HashMap<>();
    private final Map<String, JsonNode> transfers = new HashMap<>();
    private final Map<String, JsonNode> holds = new HashMap<>();
    private final Map<String, JsonNode> orders = new HashMap<>();
    private final Map<String, Long> refunded = new HashMap<>();

    private BalanceModel() {}

    static Map<String, Long> balancesAfter(List<Sent> accepted) {
        BalanceModel model = new BalanceModel();
        accepted.forEach(sent -> model.note(sent.command()));
        accepted.forEach(sent -> model.book(sent.set(), sent.command()));
        return model.balances;
    }

    private void note(JsonNode command) {
        switch (text(command, "type")) {
            case "transfer" -> transfers.put(text(command, "id"), command);
            case "hold" -> holds.put(text(command, "hold"), command);
            case "create_order" -> orders.put(text(command, "order"), command);
            case "refund_order" -> refunded.merge(text(command, "order"), amount(command), Long::sum);
            default -> {}
        }
    }

    private void book(String set, JsonNode command) {
        switch (text(command, "type")) {
            case "transfer" -> move(text(command, "from"), text(command, "to"), amount(command));
            case "reverse" -> {
                JsonNode transfer = named(transfers, command, "transfer");
                move(text(transfer, "to"), text(transfer, "from"), amount(transfer));
            }
            case "capture_hold" -> {
                JsonNode hold = named(holds, command, "hold");
                move(text(hold, "from"), text(hold, "to"), amount(command));
            }
            case "payout" -> move(text(command, "account"), channel(command, set), amount(command));
            case "pay_order" -> pay(set, command);
            default -> {}
        }
    }

    private void pay(String set, JsonNode payment) {
        JsonNode order = named(orders, payment, "order");
        long back = refunded.getOrDefault(text(payment, "order"), 0L);
        long fee = order.path("fee").asLong();
        long feeKept = fee - fee * back / Math.max(1, amount(order));
        String payer = payment.has("channel") ? channel(payment, set) : text(payment, "payer");
        move(payer, text(order, "payee"), amount(order) - back);
        move(text(order, "payee"), "sys.fees.USD@" + set, feeKept);
    }

    private void move(String from, String to, long amount) {
        balances.merge(from, -amount, Long::sum);
        balances.merge(to, amount, Long::sum);
        String source = CampaignHistory.setOf(from);
        String target = CampaignHistory.setOf(to);
        if (!source.equals(target)) {
            balances.merge("sys.clearing." + target + ".USD@" + source, amount, Long::sum);
            balances.merge("sys.clearing." + source + ".USD@" + target, -amount, Long::sum);
        }
    }

    private static JsonNode named(Map<String, JsonNode> known, JsonNode command, String field) {
        return known.getOrDefault(text(command, field), MissingNode.getInstance());
    }

    private static String channel(JsonNode command, String set) {
        return "sys.channel." + text(command, "channel") + ".USD@" + set;
    }

    private static String text(JsonNode command, String field) {
        return command.path(field).asText();
    }

    private static long amount(JsonNode command) {
        return command.path("amount").asLong();
    }
}
