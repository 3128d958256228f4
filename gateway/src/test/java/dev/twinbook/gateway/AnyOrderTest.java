package dev.twinbook.gateway;

import static dev.twinbook.gateway.TestNode.transfer;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.gateway.health.AnySet;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.schemas.json.Json;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class AnyOrderTest {
    private static final Caller ADMIN = Caller.system("local");

    private final TestNode node = TestNode.shared();

    @AfterEach
    void openRoutes() {
        node.percents.clear();
    }

    @Test
    void anOrderIsPaidOnceAlthoughItsSetIsBlockedBetweenTwoTries() {
        declare("chain", "far", "local");
        node.open("chain-buyer@local", "chain-buyer@far");
        String set = node.post(order("chain", 1)).text("set");
        String pay = """
                {"id":"chain-pay","type":"pay_order","order":"chain-1@%1$s","payer":"chain-buyer@%1$s"}""";
        node.post(transfer("chain-fund", "bank@local", "chain-buyer@local", 1000));
        node.post(transfer("chain-fund", "bank@far", "chain-buyer@far", 1000));
        assertThat(node.post(pay.formatted(set)).text("status")).isEqualTo("accepted");

        node.percents.put(set, 0);
        TestNode.Response again = node.post(order("chain", 1));
        node.post(pay.formatted(again.text("set")));

        assertThat(node.balance("chain-buyer@local") + node.balance("chain-buyer@far"))
                .isEqualTo(1500);
        assertThat(again.text("set")).isEqualTo(set);
        assertThat(again.text("duplicate")).isEqualTo("true");
        assertThat(node.post(order("chain", 1).replace("chain-1@any", "other@any"))
                        .text("reason"))
                .isEqualTo("id_conflict");
        assertThat(node.post(order("chain", 2)).text("set")).isNotEqualTo(set);
    }

    @Test
    void aBasketGoesToASetThatAllItsPayeesShare() {
        declare("wide", "far", "local");
        declare("narrow", "far");
        declare("apart", "local");
        String basket = """
                {"id":"%1$s","type":"create_order","order":"%1$s@any","currency":"USD","parts":[
                 {"part":"1","payee":"%2$s@any","amount":500,"fees":[{"to":"apart@any","amount":5}]},
                 {"part":"2","payee":"narrow@any","amount":300}]}""";
        for (int i = 0; i < 4; i++) {
            TestNode.Response reply = node.post(basket.formatted("any-basket-" + i, "wide"));
            assertThat(reply.text("status") + " in " + reply.text("set")).isEqualTo("accepted in far");
        }
        assertThat(node.post(basket.formatted("any-basket-0", "wide")).text("duplicate"))
                .isEqualTo("true");
        assertThat(node.post(basket.formatted("no-basket", "apart")).text("message"))
                .contains("share a Set");
    }

    @Test
    void ordersStayWhereTheyAreWhenTheMerchantsSetsChange() {
        declare("growing", "local");
        assertThat(post("growing").findValuesAsText("set")).containsOnly("local");
        for (String[] sets : new String[][] {{"far", "local"}, {"far"}}) {
            declare("growing", sets);
            JsonNode replies = post("growing");
            assertThat(replies.findValuesAsText("set")).containsOnly("local");
            assertThat(replies.findValuesAsText("duplicate")).hasSize(20);
        }
    }

    @Test
    void whileASetIsDownNewOrdersGoElsewhereAndItsOwnGetRetry() {
        declare("outage", "far", "local");
        for (String down : List.of("far", "local")) {
            int number = down.length() * 10;
            String up = down.equals("far") ? "local" : "far";
            node.percents.put(up, 0);
            assertThat(node.post(order("outage", number)).text("set")).isEqualTo(down);
            node.percents.clear();

            whileDown(down, () -> {
                assertThat(node.post(order("outage", number)).text("status")).isEqualTo("retry");
                assertThat(node.post(order("outage", number + 1)).status()).isEqualTo(200);
            });

            node.percents.put(up, 0);
            assertThat(node.post(order("outage", number + 1)).text("set")).isEqualTo(up);
            node.percents.clear();
        }
        assertThat(node.view.list("placement/", String.class)).isEmpty();
    }

    @Test
    void withoutTwoVotesAnOrderAndWhatFollowsItGetRetry() {
        declare("split", "far", "local");
        String array = "[" + transfer("split-before", "bank", "split", 1) + "," + order("split", 1) + ","
                + transfer("split-after", "bank", "split", 1) + "]";
        whileDown(
                "far",
                () -> whileDown(Names.CONTROL_SET, () -> {
                    JsonNode replies = node.post(array).body();
                    assertThat(replies.findValuesAsText("status")).containsExactly("accepted", "retry", "retry");
                    assertThat(replies.get(1).has("set")).isFalse();
                }));
        assertThat(node.post(array).body().findValuesAsText("status")).containsOnly("accepted");
    }

    @Test
    void anOrderThatTheFirstReleasePlacedIsFoundWithoutAVote() {
        node.open("elder@local", "elder@far");
        node.control.append(ADMIN, "merchant.elder", Json.write(new AnySet.Merchant("elder", List.of("far", "local"))));
        assertThat(node.post(order("elder", 1).replace("@any", "@far")).status())
                .isEqualTo(200);

        whileDown(
                "far",
                () -> assertThat(node.post(order("elder", 1)).text("status")).isEqualTo("retry"));
        declare("elder", "local");

        TestNode.Response again = node.post(order("elder", 1));
        assertThat(again.text("set")).isEqualTo("far");
        assertThat(again.text("duplicate")).isEqualTo("true");
    }

    @Test
    void aForbiddenOrderStoresNothing() {
        declare("shop:chain", "far", "local");
        long before = node.log.head("local").position().seq();

        assertThat(node.call(TestNode.SHARING, "/v1/commands", order("shop:chain", 1))
                        .status())
                .isEqualTo(403);
        String foreignId = order("shop:chain", 1).replaceFirst("shop:chain-1", "c1");
        assertThat(node.call(TestNode.SHOP, "/v1/commands", foreignId).status()).isEqualTo(403);

        assertThat(node.log.head("local").position().seq()).isEqualTo(before);
        assertThat(node.call(TestNode.SHOP, "/v1/commands", order("shop:chain", 1))
                        .status())
                .isEqualTo(200);
    }

    private void whileDown(String set, Runnable check) {
        node.setWaiting(set, true);
        node.percents.put(set, -1);
        try {
            check.run();
        } finally {
            node.percents.remove(set);
            node.setWaiting(set, false);
        }
    }

    private void declare(String merchant, String... sets) {
        node.open(merchant + "@local", merchant + "@far");
        node.anySet.declare(node.control, ADMIN, new AnySet.Merchant(merchant, List.of(sets)));
    }

    private JsonNode post(String merchant) {
        return node.post(IntStream.range(0, 20)
                        .mapToObj(i -> order(merchant, i))
                        .collect(Collectors.joining(",", "[", "]")))
                .body();
    }

    private static String order(String merchant, int number) {
        return """
                {"id":"%1$s-%2$d","type":"create_order","order":"%1$s-%2$d@any","payee":"%1$s@any","amount":500,"currency":"USD"}""".formatted(merchant, number);
    }
}
