package dev.twinbook.chaos;

import static dev.twinbook.chaos.TwoCitySetup.HOME;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.bench.BenchRun;
import dev.twinbook.chaos.checker.CampaignHistory.BankLine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A batch, two baskets, a refund and a payout for a Set to lose. The bank's answers to the last two steps never come. */
record TailWithOpenSteps(TwoCitySetup trial, String set) {
    private static final Map<String, Long> BALANCES = Map.of(
            "vouchers", -3000L,
            "wallet", 1000L,
            "seller-a", 8100L,
            "seller-b", 3500L,
            "commission", 900L,
            "sys.escrow.USD", 0L,
            "sys.channel.sandbox.USD", -10_500L);
    private static final List<Long> STATEMENT = List.of(-2500L, -1000L, 7000L, 7000L);

    void send() {
        for (String account : List.of("vouchers", "seller-a", "seller-b", "commission")) {
            send("accepted", """
                    {"id": "open-%1$s", "type": "open_account", "account": "%1$s@SET", "currency": "USD", "allow_negative": true}""".formatted(account));
        }
        send("accepted", """
                {"id": "signup", "type": "batch", "commands": [
                  {"type": "open_account", "account": "wallet@SET", "currency": "USD"},
                  {"type": "transfer", "from": "vouchers@SET", "to": "wallet@SET", "amount": 3000, "currency": "USD"}]}""");
        checkOut("cart-1", "accepted");
        send("accepted", """
                {"id": "refund", "type": "refund_order", "order": "cart-1@SET", "part": "a", "amount": 1000}""");
        trial.tellBank("behave", "garbage", "");
        checkOut("cart-2", "pending");
        send("pending", """
                {"id": "payout", "type": "payout", "account": "seller-b@SET", "channel": "sandbox", "amount": 2500,
                 "currency": "USD", "destination": "IBAN-1"}""");
    }

    private void checkOut(String order, String status) {
        send("accepted", """
                {"id": "create-%1$s", "type": "create_order", "order": "%1$s@SET", "currency": "USD", "parts": [
                  {"part": "a", "payee": "seller-a@SET", "amount": 5000, "fees": [{"to": "commission@SET", "amount": 500}]},
                  {"part": "b", "payee": "seller-b@SET", "amount": 3000}]}""".formatted(order));
        send(status, """
                {"id": "pay-%1$s", "type": "pay_order", "order": "%1$s@SET", "sources": [
                  {"account": "wallet@SET", "amount": 1000}, {"channel": "sandbox"}]}""".formatted(order));
    }

    private void send(String status, String command) {
        byte[] body = command.replace("@SET", "@" + set).getBytes(StandardCharsets.UTF_8);
        trial.await(command + " is " + status, () -> {
            JsonNode reply =
                    trial.product().api(HOME).post("/v1/commands", body).body();
            return reply.path("status").asText().equals(status);
        });
    }

    /** The books are as if nothing had been lost, and the bank has made each payment once. */
    void requireBookedOnce() throws IOException {
        trial.await(() -> balances() + " becomes " + BALANCES, () -> balances().equals(BALANCES));
        List<Long> amounts = new FinalState(trial)
                .statement().stream().map(BankLine::amount).sorted().toList();
        BenchRun.require(amounts.equals(STATEMENT), "the bank has " + STATEMENT + ", not " + amounts);
    }

    private Map<String, Long> balances() {
        Map<String, Long> balances = new HashMap<>();
        for (String account : BALANCES.keySet()) {
            JsonNode read = trial.product()
                    .api(HOME)
                    .get("/v1/accounts/" + account + "@" + set)
                    .body();
            balances.put(account, read.path("balance").asLong());
        }
        return balances;
    }
}
