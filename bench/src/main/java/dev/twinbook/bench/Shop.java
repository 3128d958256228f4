package dev.twinbook.bench;

import java.io.IOException;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Many funded payers and one hot payee, like the baseline's. */
final class Shop {
    static final int PAYERS = 100_000;

    private static final HexFormat HEX = HexFormat.of();

    final String payee;
    private final String payerSuffix;
    private final SplittableRandom random = new SplittableRandom();

    /** A suffix is empty, or {@code @set}. */
    Shop(String payerSuffix, String payeeSuffix) {
        this.payerSuffix = payerSuffix;
        this.payee = "shop" + payeeSuffix;
    }

    void open(HttpLoad load) throws IOException {
        String bank = "bank" + payerSuffix;
        Iterator<String> commands = Stream.concat(
                        Stream.of(opening(bank, true), opening(payee, false)),
                        IntStream.range(0, PAYERS)
                                .mapToObj(this::payer)
                                .flatMap(payer -> Stream.of(
                                        opening(payer, false),
                                        "{\"id\":\"fund-%2$s\",\"type\":\"transfer\",\"from\":\"%s\",\"to\":\"%s\",\"amount\":1000000000000,\"currency\":\"USD\"}"
                                                .formatted(bank, payer))))
                .iterator();
        load.exactly(2 + 2 * PAYERS, 1, 1000, json -> json.append(commands.next()));
    }

    static String opening(String account, boolean allowNegative) {
        return "{\"id\":\"open-%1$s\",\"type\":\"open_account\",\"account\":\"%s\",\"currency\":\"USD\",\"allow_negative\":%s}"
                .formatted(account, allowNegative);
    }

    private String payer(int number) {
        return "u" + number + payerSuffix;
    }

    String randomPayer() {
        return payer(random.nextInt(PAYERS));
    }

    /** As long and as random as a UUID. */
    StringBuilder randomId(StringBuilder json) {
        return json.append(HEX.toHexDigits(random.nextLong()))
                .append("-id-")
                .append(HEX.toHexDigits(random.nextLong()));
    }

    /** One cent from a random payer. */
    void transfer(StringBuilder json) {
        transfer(json, randomPayer(), payee);
    }

    StringBuilder transfer(StringBuilder json, String from, String to) {
        return randomId(json.append("{\"id\":\""))
                .append("\",\"type\":\"transfer\",\"from\":\"")
                .append(from)
                .append("\",\"to\":\"")
                .append(to)
                .append("\",\"amount\":1,\"currency\":\"USD\"}");
    }
}
