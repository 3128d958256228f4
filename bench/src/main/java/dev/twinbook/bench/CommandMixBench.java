package dev.twinbook.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/** Batches over HTTP of other things than the baseline's transfer. */
final class CommandMixBench implements Bench.Scenario {
    private static final String CITY = "local";
    private static final int MANY_ACCOUNTS = 1_000_000;

    /** A multiple of 2 and 3, so that no hold's or order's commands are split between requests. */
    private static final int A_REQUEST = 1002;

    private static final String BASKET = """
            "parts":[\
            {"part":"a","payee":"seller-a","amount":5000,"fees":[{"to":"commission","amount":500},{"to":"vat","amount":95}]},\
            {"part":"b","payee":"seller-b","amount":3000,"fees":[{"to":"commission","amount":300},{"to":"vat","amount":57}]},\
            {"part":"c","payee":"seller-c","amount":2000,"fees":[{"to":"commission","amount":200},{"to":"vat","amount":38}]}],""";

    private final Shop shop = new Shop("", "");
    private final SplittableRandom random = new SplittableRandom();
    private long count;
    private String subject = "";

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        run.baseline();
        try (BenchSandbox product = run.up()) {
            shop.open(product.load(CITY));
            lasting(run, product, "orders: create, pay, confirm", this::orderLife);
            timeBaskets(run, product);
            time(run, product, "holds: hold, capture", this::holdLife);
            time(run, product, "transfers between random payers", this::betweenPayers);
            time(run, product, "transfers of three legs", this::threeLegs);
            time(run, product, "transfers with 120-character ids and metadata", this::wordy);
            count = 0;
            product.load(CITY).exactly(MANY_ACCOUNTS, 4, 1000, json -> json.append(Shop.opening("m" + count++, true)));
            time(
                    run,
                    product,
                    "transfers from a million accounts",
                    json -> shop.transfer(json, "m" + random.nextInt(MANY_ACCOUNTS), shop.payee));
        }
    }

    private void time(BenchRun run, BenchSandbox product, String work, Workload workload)
            throws IOException, InterruptedException {
        HttpLoad load = product.load(CITY);
        Duration length = run.shortLength().dividedBy(2);
        count = 0;
        load.during(length.dividedBy(2), 4, A_REQUEST, workload);
        awaitProjections(product);
        LoadResult measured = load.during(length, 4, A_REQUEST, workload);
        run.print(work, measured, run.baseline().batched());
        TransferBench.printLag(
                run, measured, awaitProjections(product), run.baseline().batched());
    }

    private void lasting(BenchRun run, BenchSandbox product, String work, Workload workload)
            throws IOException, InterruptedException {
        HttpLoad load = product.load(CITY);
        count = 0;
        load.during(LastingRate.WARM_UP, 4, A_REQUEST, workload);
        awaitProjections(product);
        LastingRate.measure(
                run, product, work, run.baseline().batched(), length -> load.during(length, 4, A_REQUEST, workload));
    }

    private void timeBaskets(BenchRun run, BenchSandbox product) throws IOException, InterruptedException {
        HttpLoad load = product.load(CITY);
        for (String account : List.of("seller-a", "seller-b", "seller-c", "commission", "vat")) {
            load.exactly(1, 1, 1, json -> json.append(Shop.opening(account, false)));
        }
        lasting(run, product, "baskets of three parts: create, pay, confirm", this::basketLife);
        BenchRun.require(
                product.balance(CITY, "seller-c") == count / 3 * (2000 - 200 - 38),
                "a seller has its share of each basket");
    }

    /** Not every shape pays the shop, so one more transfer checkpoints the end. */
    private Duration awaitProjections(BenchSandbox product) throws IOException {
        product.load(CITY).exactly(1, 1, 1, shop::transfer);
        return product.awaitProjections(CITY, shop.payee);
    }

    private StringBuilder begin(StringBuilder json, String type) {
        return shop.randomId(json.append("{\"id\":\""))
                .append("\",\"type\":\"")
                .append(type)
                .append("\",");
    }

    void orderLife(StringBuilder json) {
        orderLife(json, "\"payee\":\"shop\",\"amount\":1000,\"fee\":30,");
    }

    private void basketLife(StringBuilder json) {
        orderLife(json, BASKET);
    }

    private void orderLife(StringBuilder json, String payees) {
        switch ((int) (count++ % 3)) {
            case 0 -> {
                subject = shop.randomId(new StringBuilder()).toString();
                begin(json, "create_order").append(payees).append("\"currency\":\"USD\",\"confirm_within\":\"P7D\",");
            }
            case 1 ->
                begin(json, "pay_order")
                        .append("\"payer\":\"")
                        .append(shop.randomPayer())
                        .append("\",");
            default -> begin(json, "confirm_order");
        }
        json.append("\"order\":\"").append(subject).append("\"}");
    }

    void holdLife(StringBuilder json) {
        if (count++ % 2 == 0) {
            subject = shop.randomId(new StringBuilder()).toString();
            leg(begin(json, "hold")).append(",\"expires_in\":\"PT15M\",");
        } else {
            begin(json, "capture_hold");
        }
        json.append("\"hold\":\"").append(subject).append("\"}");
    }

    private void betweenPayers(StringBuilder json) {
        int from = random.nextInt(Shop.PAYERS);
        shop.transfer(json, "u" + from, "u" + (from + random.nextInt(1, Shop.PAYERS)) % Shop.PAYERS);
    }

    private void threeLegs(StringBuilder json) {
        leg(begin(json, "transfer").append("\"legs\":[{"));
        leg(json.append("},{"));
        leg(json.append("},{")).append("}]}");
    }

    private void wordy(StringBuilder json) {
        shop.randomId(json.append("{\"id\":\"").append("x".repeat(84)))
                .append("\",\"type\":\"transfer\",\"reference\":\"");
        shop.randomId(json).append("\",\"metadata\":{\"basket\":\"");
        shop.randomId(json).append("\",\"note\":\"two teas and a slice of cake\",\"till\":\"7\"},");
        leg(json).append('}');
    }

    private StringBuilder leg(StringBuilder json) {
        return json.append("\"from\":\"")
                .append(shop.randomPayer())
                .append("\",\"to\":\"shop\",\"amount\":1,\"currency\":\"USD\"");
    }
}
