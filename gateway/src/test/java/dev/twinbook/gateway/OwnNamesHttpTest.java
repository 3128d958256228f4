package dev.twinbook.gateway;

import static dev.twinbook.gateway.TestNode.KIOSK;
import static dev.twinbook.gateway.TestNode.SHARING;
import static dev.twinbook.gateway.TestNode.SHOP;
import static dev.twinbook.gateway.TestNode.transfer;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class OwnNamesHttpTest {
    private final TestNode node = TestNode.shared();

    @Test
    void oneMerchantsCustomerNeverPaysAnothersOrder() {
        fund("sharing:");
        fund("kiosk:");
        assertThat(node.call(SHARING, "/v1/commands", create("c1", "1001", "sharing:"))
                        .status())
                .isEqualTo(200);

        assertThat(checkOut("kiosk:", "1001")).containsExactly("forbidden", "forbidden");
        assertThat(node.balance("kiosk:customer")).isEqualTo(100);

        assertThat(checkOut("kiosk:", "kiosk:1001")).isEmpty();
        assertThat(node.balance("kiosk:customer")).isEqualTo(95);
    }

    @Test
    void aReplyIsLookedUpOnlyByThoseWhoCouldHaveSentItsCommand() {
        fund("sharing:");
        node.open("shop:lookup");
        node.post(create("shop:created", "shop:looked-up", "sharing:").replace("sharing:store", "shop:lookup"));
        node.post("""
                {"id":"shop:paid","type":"pay_order","order":"shop:looked-up","payer":"sharing:customer"}""");
        node.post("""
                {"id":"shop:refunded","type":"refund_order","order":"shop:looked-up"}""");
        node.call(SHOP, "/v1/commands", transfer("shop:too-much", "shop:lookup", "bank", 1));

        List<String> ids = List.of("shop:created", "shop:paid", "shop:refunded", "shop:too-much", "unused");
        assertThat(lookUp(SHOP, ids)).containsExactly(200, 403, 200, 200, 403);
        assertThat(lookUp(SHARING, ids)).containsExactly(403, 200, 403, 403, 404);
        assertThat(lookUp(KIOSK, ids)).containsOnly(403);
    }

    private List<Integer> lookUp(String token, List<String> ids) {
        return ids.stream()
                .map(id -> node.call(token, "/v1/commands/" + id, null).status())
                .toList();
    }

    private void fund(String prefix) {
        node.open(prefix + "store", prefix + "customer");
        node.post(transfer("fund " + prefix, "bank", prefix + "customer", 100));
    }

    /** The reasons of the rejections. */
    private List<String> checkOut(String prefix, String order) {
        String pay = """
                {"id":"%1$spay","type":"pay_order","order":"%2$s","payer":"%1$scustomer"}""".formatted(prefix, order);
        return node.call(KIOSK, "/v1/commands", "[" + create(prefix + "create", order, prefix) + "," + pay + "]")
                .body()
                .findValuesAsText("reason");
    }

    private static String create(String id, String order, String prefix) {
        return """
                {"id":"%s","type":"create_order","order":"%s","payee":"%sstore","amount":5,"currency":"USD"}""".formatted(id, order, prefix);
    }
}
