package dev.twinbook.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.log.Position;
import dev.twinbook.projections.sql.IndexCheck;
import dev.twinbook.projections.sql.QueryIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The lists and lookups, over HTTP. */
@Tag("slow")
class QueriesTest {
    private final TestNode node = TestNode.shared();

    private void send(String json, Object... values) {
        assertThat(node.post(json.replace('\'', '"').formatted(values)).text("status"))
                .isEqualTo("accepted");
    }

    private void pay(String id, String from, String to, long amount, String more) {
        send(
                "{'id':'%s','type':'transfer','from':'%s','to':'%s','amount':%d,'currency':'USD'"
                        + more.replace("%", "%%") + "}",
                id,
                from,
                to,
                amount);
    }

    private List<String> all(String token, String list, String filters, String field) {
        List<String> found = new ArrayList<>();
        for (String query = filters; query != null; ) {
            TestNode.Response page = node.call(token, "/v1/" + list + "?" + query, null);
            assertThat(page.status()).as(page.body().toString()).isEqualTo(200);
            page.body().get(list).forEach(item -> found.add(item.get(field).asText()));
            query = page.body().get("next").isNull() ? null : "cursor=" + page.text("next");
        }
        return found;
    }

    private List<String> ids(String filters) {
        return all(TestNode.ADMIN, "transactions", filters, "id");
    }

    @Test
    void filtersAndPagesAgreeWithANaiveListAlsoAfterTheIndexIsRefilled() {
        node.open("q:a@local", "q:a@far");
        Random random = new Random(14);
        Map<String, List<String>> expected = new HashMap<>();
        for (int i = 0; i < 150; i++) {
            String set = random.nextInt(4) == 0 ? "far" : "local";
            String reference = List.of("Q_1", "q_1", "Qx1").get(random.nextInt(3));
            int amount = 770_001 + random.nextInt(2);
            pay("q" + i, "bank@" + set, "q:a@" + set, amount, ",'reference':'" + reference + "','metadata':{'q':'5%'}");
            for (String filter : List.of(
                    "reference=" + reference,
                    "account=q:a@" + set,
                    "amount=" + amount,
                    "type=transferred&from=2001-01-01&amount=" + amount,
                    "metadata.q=5%25",
                    "actor=admin&type=transferred&reference=" + reference + "&amount=" + amount)) {
                expected.computeIfAbsent(filter, key -> new ArrayList<>()).add("q" + i);
            }
        }
        assertThat(node.get("/v1/transactions").status())
                .as("the tables are behind")
                .isEqualTo(503);
        node.project();
        expected.forEach((filter, ids) ->
                assertThat(ids("limit=17&" + filter)).as(filter).containsExactlyInAnyOrderElementsOf(ids));

        node.database.update("delete from books.index_positions");
        assertThat(node.get("/v1/transactions?read=cached").status()).isEqualTo(503);
        assertThat(node.get("/v1/accounts/q:a/entries")
                        .body()
                        .at("/entries/0/counterparty")
                        .asText())
                .isEqualTo("bank@local");
        List.of("local", "far")
                .forEach(set -> TestNode.eventually(() -> !new QueryIndex(node.database, set).fillSome()));
        expected.forEach((filter, ids) -> assertThat(ids(filter)).as(filter).containsExactlyInAnyOrderElementsOf(ids));
        assertThat(ids("reference=Q_1&to=2001-01-01")).isEmpty();
        String middle = node.get("/v1/transactions?metadata.q=5%25&limit=40")
                .body()
                .at("/transactions/39/time")
                .asText();
        assertThat(ids("metadata.q=5%25&from=" + middle))
                .hasSizeGreaterThanOrEqualTo(40)
                .hasSize(150 - ids("metadata.q=5%25&to=" + middle).size());

        assertThat(differences()).isEmpty();
        node.database.update("delete from books.transaction_terms where set_name = 'local' and field = 'metadata.q'");
        assertThat(differences()).extracting(IndexCheck.Difference::table).containsExactly("books.transaction_terms");
        new QueryIndex(node.database, "local").refill((step, done, total) -> {});
        assertThat(differences()).isEmpty();
    }

    @Test
    void aPageEndsEarlyOnceItHasMuchMetadataAndTheNextGoesOn() {
        String metadata = "'metadata':{'big':'yes','text':'" + "x".repeat(16_000) + "'}";
        int count = 270;
        String commands = IntStream.range(0, count)
                .mapToObj(i -> """
                        {'id':'big:a#','type':'open_account','account':'big:#','currency':'USD',@},
                        {'id':'big:t#','type':'transfer','from':'bank','to':'big:#','amount':1,'currency':'USD',@},
                        {'id':'big:h#','type':'hold','hold':'big:#','from':'big:#','to':'bank','amount':1,'currency':'USD',@},
                        {'id':'big:o#','type':'create_order','order':'big:#','payee':'big:#','amount':1,'currency':'USD',@}""".replace("#", Integer.toString(i)).replace("@", metadata))
                .collect(Collectors.joining(",", "[", "]"));
        assertThat(node.post(commands.replace('\'', '"')).body().findValuesAsText("status"))
                .containsOnly("accepted");
        node.project();

        Map.of("accounts", "account", "transactions", "id", "holds", "hold", "orders", "order")
                .forEach((list, field) -> {
                    String filter = "limit=1000&metadata.big=yes";
                    assertThat(node.get("/v1/" + list + "?" + filter)
                                    .body()
                                    .get(list)
                                    .size())
                            .as(list)
                            .isBetween(250, count - 1);
                    assertThat(all(TestNode.ADMIN, list, filter, field))
                            .as(list)
                            .hasSize(count)
                            .doesNotHaveDuplicates();
                });
    }

    private List<IndexCheck.Difference> differences() {
        IndexCheck check = new IndexCheck(node.database, "local");
        node.log.follow(
                "local",
                Position.START,
                Long.MAX_VALUE,
                batch -> node.log.batchReader().events(batch).forEach(check::expect));
        return check.differences();
    }

    @Test
    void metadataSurvivesPaymentsUntilItIsReplaced() {
        send("{'id':'query-m1','type':'open_account','account':'m:a','currency':'USD','metadata':{'tier':'gold'}}");
        pay("query-m2", "bank", "m:a", 5, "");
        assertThat(node.get("/v1/accounts/m:a").body().at("/metadata/tier").asText())
                .isEqualTo("gold");
        node.project();
        assertThat(all(TestNode.ADMIN, "accounts", "metadata.tier=gold", "account"))
                .containsExactly("m:a@local");
        send("{'id':'query-m3','type':'update_account','account':'m:a','metadata':{'tier':'tin'}}");
        pay("query-m4", "m:a", "bank", 1, "");
        send("{'id':'query-m5','type':'reverse','transfer':'query-m4'}");
        send(
                "{'id':'query-m6','type':'create_order','order':'m:o','payee':'m:a','amount':3,'currency':'USD','reference':'m-inv'}");
        send(
                "{'id':'query-m7','type':'create_order','order':'m:p','confirm_within':'P1D','payee':'m:a','amount':3,'currency':'USD','reference':'m-inv'}");
        node.project();
        assertThat(all(TestNode.ADMIN, "accounts", "metadata.tier=gold", "account"))
                .isEmpty();
        assertThat(all(TestNode.ADMIN, "accounts", "metadata.tier=tin&prefix=m:&status=open", "balance"))
                .containsExactly("5");
        assertThat(all(TestNode.ADMIN, "balances", "prefix=m:", "balance")).containsExactly("5");
        assertThat(all(TestNode.ADMIN, "orders", "reference=m-inv&state=created&limit=1", "order"))
                .containsExactly("m:p@local", "m:o@local");
        assertThat(node.get("/v1/orders?reference=m-inv").body().at("/orders/0"))
                .isEqualTo(node.get("/v1/orders/m:p").body());
        assertThat(node.get("/v1/transactions/query-m4").text("reversed_by")).isEqualTo("query-m5");
        assertThat(node.get("/v1/transactions/query-m3").status()).isEqualTo(404);
    }

    @Test
    void aTokenWithPrefixesLearnsNothingOfOtherNames() {
        node.open("kiosk:q", "secret:q");
        pay("query-k1", "bank", "secret:q", 90, "");
        pay("query-k2", "secret:q", "kiosk:q", 7, ",'reference':'k-ref'");
        pay("query-k3", "secret:q", "bank", 7, ",'reference':'k-ref'");
        send(
                "{'id':'query-k4','type':'hold','hold':'k-h','from':'secret:q','to':'kiosk:q','amount':1,'currency':'USD','metadata':{'k':'v'}}");
        send("{'id':'query-k5','type':'hold','hold':'k-i','from':'secret:q','to':'bank','amount':1,'currency':'USD'}");
        pay("query-k6", "bank", "secret:q", 5, "");
        send("{'id':'query-k7','type':'create_order','order':'k-o','payee':'kiosk:q','amount':5,'currency':'USD'}");
        send("{'id':'query-k8','type':'pay_order','order':'k-o','payer':'secret:q'}");
        node.project();
        assertThat(all(TestNode.KIOSK, "orders", "payee=kiosk:q", "order")).containsExactly("k-o@local");
        assertThat(all(TestNode.KIOSK, "orders", "payer=secret:q", "order")).isEmpty();
        assertThat(all(TestNode.KIOSK, "holds", "account=secret:q", "hold")).isEmpty();
        long hiddenSeq = node.get("/v1/transactions/query-k3").body().get("seq").asLong();
        assertThat(node.get("/v1/transactions/query-k3?seq=" + hiddenSeq).status())
                .isEqualTo(200);
        assertThat(node.get("/v1/transactions/query-k2?seq=" + hiddenSeq).status())
                .isEqualTo(404);
        assertThat(node.call(TestNode.KIOSK, "/v1/transactions/query-k3?seq=" + hiddenSeq, null)
                        .status())
                .isEqualTo(404);
        for (String path : List.of(
                "orders",
                "transactions",
                "transactions/query-k2",
                "accounts",
                "holds",
                "holds/k-h",
                "accounts/kiosk:q/entries")) {
            assertThat(node.call(TestNode.KIOSK, "/v1/" + path, null).body().toString())
                    .contains("k")
                    .doesNotContain("secret", "admin", "detail");
        }
        assertThat(node.call(TestNode.KIOSK, "/v1/transactions?reference=k-ref&limit=1", null)
                        .body()
                        .get("next")
                        .isNull())
                .isTrue();
        assertThat(all(TestNode.KIOSK, "transactions", "account=secret:q", "id"))
                .isEmpty();
        assertThat(all(TestNode.KIOSK, "holds", "metadata.k=v&state=held", "hold"))
                .containsExactly("k-h@local");
        assertThat(all(TestNode.KIOSK, "balances", "prefix=secret", "accounts")).isEmpty();
        Map.of("transactions/query-k3", "transactions/none", "holds/k-i", "holds/none")
                .forEach((hidden, missing) -> assertThat(
                                node.call(TestNode.KIOSK, "/v1/" + hidden, null).body())
                        .isEqualTo(node.call(TestNode.KIOSK, "/v1/" + missing, null)
                                .body()));
    }

    @Test
    void aPayeeOfABasketReadsOnlyItsOwnPart() {
        node.open("kiosk:b@local", "secret:b@local");
        send(
                "{'id':'b1','type':'create_order','order':'cart','currency':'USD','confirm_within':'P1D','parts':[{'part':'secret','payee':'secret:b','amount':700},{'part':'own','payee':'kiosk:b','amount':300}]}");
        send(
                "{'id':'b2','type':'pay_order','order':'cart','sources':[{'account':'bank','amount':400},{'account':'bank','amount':600}]}");
        send("{'id':'secret-b3','type':'refund_order','order':'cart','part':'secret','amount':50}");
        send("{'id':'b4','type':'confirm_order','order':'cart','part':'own'}");
        node.project();
        for (String path : List.of(
                "orders/cart", "orders/cart/events", "orders?payee=kiosk:b&state=closed", "transactions?order=cart")) {
            TestNode.Response read = node.call(TestNode.KIOSK, "/v1/" + path, null);
            assertThat(read.status()).as(path).isEqualTo(200);
            assertThat(read.body().toString())
                    .containsAnyOf("cart", "b4")
                    .doesNotContain("secret", "\"amount\":1000", "\"refunded\":50");
        }
        assertThat(all(TestNode.KIOSK, "orders", "payee=kiosk:b&state=paid", "order"))
                .isEmpty();
        assertThat(node.call(TestNode.KIOSK, "/v1/orders/cart/events", null)
                        .body()
                        .findValuesAsText("state"))
                .containsExactly("created", "paid", "closed");
        assertThat(all(TestNode.ADMIN, "orders", "payee=secret:b&payer=bank&state=paid", "amount"))
                .containsExactly("1000");
    }

    @Test
    void aBasketsStepIsHiddenFromThePayeeThatItNames() {
        node.open("kiosk:first@local", "second@local");
        send(
                "{'id':'s1','type':'create_order','order':'shared-cart','currency':'USD','parts':[{'part':'1','payee':'kiosk:first','amount':700},{'part':'2','payee':'second','amount':300}]}");
        send("{'id':'s2','type':'create_order','order':'own-cart','currency':'USD','payee':'kiosk:first','amount':5}");
        for (String order : List.of("shared-cart", "own-cart")) {
            node.post("{\"id\":\"pay-%1$s\",\"type\":\"pay_order\",\"order\":\"%1$s\",\"channel\":\"card\"}"
                    .formatted(order));
        }
        assertThat(node.get("/v1/steps").body().findValuesAsText("order")).contains("shared-cart@local");
        assertThat(node.call(TestNode.KIOSK, "/v1/steps", null).body().findValuesAsText("order"))
                .contains("own-cart@local")
                .doesNotContain("shared-cart@local");
    }

    @Test
    void aBadFilterIsRefusedByName() {
        Map.of(
                        "refrence=1",
                        "refrence",
                        "reference=%00",
                        "reference",
                        "reference=",
                        "reference",
                        "amount=1.5",
                        "amount",
                        "from=soon",
                        "from",
                        "cursor=e30",
                        "cursor")
                .forEach((query, name) -> {
                    TestNode.Response refused = node.get("/v1/transactions?" + query);
                    assertThat(refused.status()).isEqualTo(400);
                    assertThat(refused.text("detail")).startsWith(name);
                });
    }
}
