package dev.twinbook.app.demo;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A small marketplace's day as commands, with the books that they must lead to, worked out without the ledger. */
final class MarketDay {
    private static final int BUYERS = 200;
    private static final int SELLERS = 12;
    private static final int ORDERS = 3_000;
    private static final long TOP_UP_CENTS = 1_000_000;
    private static final int FEE_PERCENT = 3;
    private static final String BANK = "bank";
    private static final String FEES = "sys.fees.USD";

    /** An order, its commands as JSON, and the state that it must end in. */
    record Sale(String order, List<String> commands, String state) {
        boolean isConfirmedFor(String seller) {
            return state.equals("closed") && commands.get(0).contains('"' + seller + '"');
        }
    }

    final List<String> opening = new ArrayList<>();
    final List<Sale> sales = new ArrayList<>();
    final Map<String, Long> balances = new LinkedHashMap<>();

    private final Random random = new Random(1);

    MarketDay() {
        open(BANK, true);
        for (int i = 0; i < SELLERS; i++) {
            open("seller-" + i, false);
        }
        for (int i = 0; i < BUYERS; i++) {
            String buyer = "buyer-" + i;
            open(buyer, false);
            opening.add("""
                    {"id":"top-up-%1$s","type":"transfer","from":"%2$s","to":"%1$s","amount":%3$s,"currency":"USD"}\
                    """.formatted(buyer, BANK, TOP_UP_CENTS));
            move(BANK, buyer, TOP_UP_CENTS);
        }
        for (int i = 0; i < ORDERS; i++) {
            sales.add(sale("order-" + i));
        }
    }

    private void open(String account, boolean allowNegative) {
        opening.add("""
                {"id":"open-%1$s","type":"open_account","account":"%1$s","currency":"USD","allow_negative":%2$s}\
                """.formatted(account, allowNegative));
    }

    private Sale sale(String order) {
        String buyer = "buyer-" + random.nextInt(BUYERS);
        String seller = "seller-" + random.nextInt(SELLERS);
        long amount = 500L + random.nextInt(15_000);
        long fee = amount * FEE_PERCENT / 100;
        String terms = """
                ,"payee":"%s","amount":%s,"currency":"USD","fee":%s,"confirm_within":"P7D"\
                """.formatted(seller, amount, fee);
        String create = step("create", order, terms);
        String pay = step("pay", order, ",\"payer\":\"" + buyer + "\"");
        String confirm = step("confirm", order, "");

        int tenth = random.nextInt(10);
        if (tenth == 0) {
            return new Sale(order, List.of(step("create", order, terms + ",\"pay_within\":\"PT1S\"")), "cancelled");
        }
        if (tenth == 1) {
            return new Sale(order, List.of(create, pay, step("refund", order, "")), "refunded");
        }
        move(buyer, seller, amount);
        move(seller, FEES, fee);
        if (tenth > 2) {
            return new Sale(order, List.of(create, pay, confirm), "closed");
        }
        long returned = amount / 3;
        move(seller, buyer, returned);
        move(FEES, seller, fee * returned / amount);
        return new Sale(
                order, List.of(create, pay, confirm, step("refund", order, ",\"amount\":" + returned)), "closed");
    }

    private static String step(String verb, String order, String moreFields) {
        return "{\"id\":\"%1$s-%2$s\",\"type\":\"%1$s_order\",\"order\":\"%2$s\"%3$s}"
                .formatted(verb, order, moreFields);
    }

    private void move(String from, String to, long cents) {
        balances.merge(from, -cents, Long::sum);
        balances.merge(to, cents, Long::sum);
    }
}
