package dev.twinbook.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Seeded runs of commands for one Set, such as an order's life. A few poor accounts share them all, so that they race
 * and often lack funds. Every deadline is near, so that the books soon come to rest. Version 0.1.0 knows all of
 * these commands.
 */
class CommandSequences {
    private static final int USERS = 4;
    static final String DEADLINE = "PT3S";

    final String set;
    final String otherSet;
    final Random random;

    private final String prefix;
    private long names;

    CommandSequences(String set, String prefix, long seed) {
        this.set = set;
        this.otherSet = TwoCitySetup.other(set);
        this.prefix = prefix + "-" + set + "-";
        this.random = new Random(seed);
    }

    List<JsonNode> opening() {
        List<String> guarded = Stream.concat(
                        Stream.of("shop"), IntStream.range(0, USERS).mapToObj(i -> "user-" + i))
                .toList();
        List<JsonNode> sequence = new ArrayList<>(List.of(open("mint").put("allow_negative", true)));
        guarded.forEach(name -> sequence.add(open(name)));
        return sequence;
    }

    String account() {
        return random.nextInt(USERS) == 0 ? "shop@" + set : user(set);
    }

    List<JsonNode> funding() {
        return List.of(transfer("mint@" + set, user(set)));
    }

    List<JsonNode> next() {
        return switch (random.nextInt(10)) {
            case 0, 1 -> funding();
            case 2 -> List.of(transfer(account(), user(set)));
            case 3 -> List.of(transfer(account(), random.nextInt(5) == 0 ? "nobody@" + otherSet : user(otherSet)));
            case 4 -> reversal();
            case 5 -> hold();
            case 6 -> List.of(payout(account()));
            default -> order();
        };
    }

    private List<JsonNode> reversal() {
        ObjectNode transfer = transfer(user(set), "shop@" + set);
        String id = transfer.path("id").asText();
        return List.of(transfer, command("reverse").put("transfer", id).put("set", set));
    }

    private List<JsonNode> hold() {
        String name = name() + "@" + set;
        ObjectNode hold = money("hold")
                .put("hold", name)
                .put("from", user(set))
                .put("to", "shop@" + set)
                .put("expires_in", DEADLINE);
        ObjectNode capture = command("capture_hold").put("hold", name).put("amount", amount() / 2 + 1);
        ObjectNode release = command("release_hold").put("hold", name);
        return switch (random.nextInt(3)) {
            case 0 -> List.of(hold);
            case 1 -> List.of(hold, capture, release);
            default -> List.of(hold, release, capture);
        };
    }

    private List<JsonNode> order() {
        String name = name() + "@" + set;
        ObjectNode create = money("create_order")
                .put("order", name)
                .put("payee", "shop@" + set)
                .put("fee", random.nextInt(8))
                .put("pay_within", DEADLINE);
        if (random.nextBoolean()) {
            create.put("confirm_within", DEADLINE);
        }
        ObjectNode pay = command("pay_order").put("order", name);
        switch (random.nextInt(3)) {
            case 0 -> pay.put("payer", user(set));
            case 1 -> pay.put("payer", user(otherSet));
            default -> pay.put("channel", "sandbox");
        }
        List<JsonNode> sequence = new ArrayList<>(List.of(create, pay));
        for (int more = random.nextInt(3); more > 0; more--) {
            sequence.add(
                    random.nextBoolean()
                            ? command("refund_order").put("order", name).put("amount", amount() / 2)
                            : command("confirm_order").put("order", name));
        }
        return sequence;
    }

    ObjectNode payout(String account) {
        return money("payout").put("account", account).put("channel", "sandbox").put("destination", "IBAN-1");
    }

    ObjectNode open(String name) {
        return command("open_account").put("account", name + "@" + set).put("currency", "USD");
    }

    ObjectNode transfer(String from, String to) {
        return money("transfer").put("from", from).put("to", from.equals(to) ? "shop@" + set : to);
    }

    ObjectNode money(String type) {
        return command(type).put("amount", amount()).put("currency", "USD");
    }

    ObjectNode command(String type) {
        return JsonNodeFactory.instance.objectNode().put("id", name()).put("type", type);
    }

    String user(String inSet) {
        return "user-" + random.nextInt(USERS) + "@" + inSet;
    }

    int amount() {
        return 10 + random.nextInt(90);
    }

    String name() {
        return prefix + ++names;
    }
}
