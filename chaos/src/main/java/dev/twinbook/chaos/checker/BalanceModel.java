package dev.twinbook.chaos.checker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.twinbook.chaos.checker.CampaignHistory.Posting;
import dev.twinbook.chaos.checker.CampaignHistory.Sent;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The balances that accepted commands must leave, once every hold has ended and every paid order has closed. The log
 * gives only the commands' order, and how much of each chargeback was still in escrow, which a deadline decides.
 */
final class BalanceModel {
    private final Outcomes outcomes;
    private final Map<String, Long> balances = new HashMap<>();
    private final Map<String, JsonNode> byId = new HashMap<>();
    private final Map<String, JsonNode> holds = new HashMap<>();
    private final Map<String, OrderModel> orders = new HashMap<>();

    private BalanceModel(Outcomes outcomes) {
        this.outcomes = outcomes;
    }

    static Map<String, Long> balancesAfter(List<Sent> accepted, Outcomes outcomes) {
        BalanceModel model = new BalanceModel(outcomes);
        accepted.stream()
                .sorted(Comparator.comparingLong(sent -> outcomes.firstSeq(sent.set(), sent.id())))
                .forEach(sent -> model.book(sent.set(), sent.command()));
        model.orders.values().forEach(order -> order.close(model::move));
        return model.balances;
    }

    private void book(String set, JsonNode command) {
        byId.put(text(command, "id"), command);
        long fee = command.path("fee").asLong();
        switch (text(command, "type")) {
            case "batch" -> command.path("commands").forEach(member -> book(set, member));
            case "transfer" -> move(text(command, "from"), text(command, "to"), amount(command));
            case "reverse" -> {
                JsonNode transfer = named(byId, command, "transfer");
                move(text(transfer, "to"), text(transfer, "from"), amount(transfer));
            }
            case "hold" -> holds.put(text(command, "hold"), command);
            case "capture_hold" -> {
                JsonNode hold = named(holds, command, "hold");
                move(text(hold, "from"), text(hold, "to"), amount(command));
            }
            case "payout" -> move(text(command, "account"), channel(command, command, set), amount(command));
            case "return_payout" -> {
                JsonNode payout = named(byId, command, "payout");
                move(channel(payout, payout, set), text(payout, "account"), amount(payout) - fee);
            }
            case "create_order" -> orders.put(text(command, "order"), new OrderModel(set, command));
            case "pay_order" -> order(set, command).pay(command);
            case "refund_order" -> order(set, command).refund(command);
            case "return_refund" -> {
                JsonNode refund = named(byId, command, "refund");
                order(set, refund).returnRefund(refund, fee);
            }
            case "chargeback_order" -> order(set, command).chargeBack(command, fromEscrow(set, command), fee);
            case "reverse_chargeback" -> {
                JsonNode chargeback = named(byId, command, "chargeback");
                order(set, chargeback).reverseChargeback(chargeback, fromEscrow(set, chargeback), fee);
            }
            default -> {}
        }
    }

    /** An order that was never created has no money, so that what its commands booked stays unexplained. */
    private OrderModel order(String set, JsonNode command) {
        return orders.getOrDefault(text(command, "order"), new OrderModel(set, MissingNode.getInstance()));
    }

    private long fromEscrow(String set, JsonNode chargeback) {
        return -outcomes.events(set, text(chargeback, "id")).stream()
                .flatMap(event -> event.postings().stream())
                .filter(posting -> posting.account().startsWith("sys.escrow."))
                .mapToLong(Posting::amount)
                .sum();
    }

    /** Only USD crosses between Sets. */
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

    static String channel(JsonNode withChannel, JsonNode withCurrency, String set) {
        return "sys.channel." + text(withChannel, "channel") + "." + text(withCurrency, "currency") + "@" + set;
    }

    static String text(JsonNode command, String field) {
        return command.path(field).asText();
    }

    static long amount(JsonNode command) {
        return command.path("amount").asLong();
    }
}
