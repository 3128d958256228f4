package dev.twinbook.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.chaos.checker.CampaignHistory;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Adds the commands that version 0.1.0 lacks. They need {@link BackOffice} and its settings. */
final class NewerSequences extends CommandSequences {
    private static final List<String> PARTS = List.of("books", "tea");

    private final Supplier<YearMonth> firstOpenMonth;

    NewerSequences(String set, String prefix, long seed, Supplier<YearMonth> firstOpenMonth) {
        super(set, prefix, seed);
        this.firstOpenMonth = firstOpenMonth;
    }

    /** A chargeback may overdraw a seller, and a refund a fee account. */
    @Override
    List<JsonNode> opening() {
        List<JsonNode> sequence = new ArrayList<>(super.opening());
        for (String name : List.of("seller-books", "seller-tea", "commission", "partner")) {
            sequence.add(open(name).put("allow_negative", true));
        }
        sequence.add(open("euros").put("currency", "EUR").put("allow_negative", true));
        sequence.add(open("reserve"));
        return sequence;
    }

    @Override
    List<JsonNode> next() {
        return switch (random.nextInt(24)) {
            case 0, 1, 2 -> basket();
            case 3, 4 -> List.of(batch());
            case 5, 6 -> List.of(datedBack());
            case 7 -> List.of(needingApproval());
            case 8 -> returnedPayout();
            case 9 -> List.of(payoutByFile());
            default -> super.next();
        };
    }

    private List<JsonNode> basket() {
        String name = name() + "@" + set;
        ObjectNode create = command("create_order")
                .put("order", name)
                .put("currency", "USD")
                .put("pay_within", DEADLINE);
        if (random.nextInt(3) > 0) {
            create.put("confirm_within", DEADLINE);
        }
        int total = 0;
        for (String part : PARTS) {
            int amount = 20 + amount();
            total += amount;
            ArrayNode fees = create.withArray("parts")
                    .addObject()
                    .put("part", part)
                    .put("payee", "seller-" + part + "@" + set)
                    .put("amount", amount)
                    .putArray("fees");
            for (String to : List.of("commission@" + set, "partner@" + set)) {
                fees.addObject().put("to", to).put("amount", 1 + random.nextInt(7));
            }
        }
        List<JsonNode> sequence = new ArrayList<>(List.of(create, payment(name, total)));
        for (int more = random.nextInt(3); more > 0; more--) {
            sequence.addAll(afterPayment(name, PARTS.get(random.nextInt(PARTS.size()))));
        }
        return sequence;
    }

    private ObjectNode payment(String order, int total) {
        ObjectNode pay = command("pay_order").put("order", order);
        ArrayNode sources = pay.putArray("sources");
        int fromUser = 1 + random.nextInt(total / 3);
        boolean withBank = random.nextInt(4) > 0;
        sources.addObject().put("account", "mint@" + set).put("amount", withBank ? total / 4 : total - fromUser);
        sources.addObject().put("account", user(set)).put("amount", fromUser);
        if (withBank) {
            sources.addObject().put("channel", "sandbox");
        }
        return pay;
    }

    private List<JsonNode> afterPayment(String order, String part) {
        int kind = random.nextInt(5);
        if (kind == 0) {
            return List.of(command("confirm_order").put("order", order).put("part", part));
        }
        boolean refund = kind <= 2;
        ObjectNode debit = command(refund ? "refund_order" : "chargeback_order")
                .put("order", order)
                .put("part", part)
                .put("amount", amount() / 2);
        if (!refund) {
            debit.put("fee", 3);
        }
        ObjectNode undo =
                refund ? undo("return_refund", "refund", debit) : undo("reverse_chargeback", "chargeback", debit);
        return random.nextBoolean() ? List.of(debit) : List.of(debit, undo);
    }

    private List<JsonNode> returnedPayout() {
        ObjectNode payout = payout(account());
        return List.of(payout, undo("return_payout", "payout", payout), undo("return_payout", "payout", payout));
    }

    private ObjectNode undo(String type, String field, JsonNode done) {
        return command(type)
                .put(field, done.path("id").asText())
                .put("set", set)
                .put("fee", random.nextInt(4));
    }

    /** The last member often lacks funds, after the others have been decided. */
    private JsonNode batch() {
        String user = user(set);
        String order = name() + "@" + set;
        ObjectNode batch = command("batch");
        for (ObjectNode member : List.of(
                transfer("mint@" + set, user),
                money("create_order").put("order", order).put("payee", "shop@" + set),
                command("pay_order").put("order", order).put("payer", user),
                transfer(account(), user))) {
            batch.withArray("commands").add(member.<ObjectNode>without("id"));
        }
        return batch;
    }

    /** Into the month that is being closed, or one beside it. */
    private JsonNode datedBack() {
        YearMonth month =
                firstOpenMonth.get().plusMonths(List.of(-1, 0, 0, 0, 1).get(random.nextInt(5)));
        return transfer("mint@" + set, user(set))
                .put("effective_on", (random.nextBoolean() ? month.atDay(1) : month.atEndOfMonth()).toString());
    }

    private JsonNode needingApproval() {
        ObjectNode transfer = random.nextBoolean()
                ? transfer("mint@" + set, "reserve@" + (random.nextBoolean() ? set : otherSet))
                : transfer("reserve@" + set, "mint@" + set);
        return transfer.put("amount", CampaignHistory.APPROVAL_ABOVE + amount());
    }

    /** The reference tells whoever reads the file which Set has the step. */
    private JsonNode payoutByFile() {
        return payout("euros@" + set)
                .put("currency", "EUR")
                .put("channel", CampaignHistory.FILE_CHANNEL)
                .put("destination", "DE02120300000000202051")
                .put("reference", set);
    }
}
