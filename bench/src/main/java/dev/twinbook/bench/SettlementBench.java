package dev.twinbook.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.app.local.LocalNode;
import dev.twinbook.runtime.time.MonotonicTime;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Destinations for many merchants from one file, their settlement, and its payment file, all by the command line. */
final class SettlementBench implements Bench.Scenario {
    private static final String CITY = "local";
    private static final int MAX_MERCHANTS = 20_000;
    private static final int SALE = 1_000;
    private static final String SETTINGS =
            "channels: {sepa: {file: {format: pain.001, name: Market, iban: DE89370400440532013000}}}\n";

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        int merchants = (int) Math.min(MAX_MERCHANTS, run.stored);
        Path folder = Files.createTempDirectory(run.folder, "sandbox");
        Files.writeString(folder.resolve("settings.yaml"), SETTINGS);
        Path destinations = folder.resolve("merchants.csv");
        Path xml = folder.resolve("payouts.xml");
        Files.writeString(
                destinations,
                IntStream.range(0, merchants)
                        .mapToObj(i -> "seller-%d,sepa,DE02120300000000202051,Seller %d,10%%:P30D\n".formatted(i, i))
                        .collect(Collectors.joining("", "account,channel,destination,name,reserve\n", "")));
        try (BenchSandbox product = new BenchSandbox(folder, List.of())) {
            sell(product, merchants);
            Duration registering = timed(folder, "payout-to", "--file", destinations.toString());
            Duration settling = timed(
                    folder,
                    "settle",
                    "--json",
                    "--day",
                    LocalDate.now(ZoneOffset.UTC).toString());
            Duration filing = timed(folder, "payment-file", "sepa", "--out", xml.toString());
            String sum = BigDecimal.valueOf(merchants * (SALE - SALE / 10L), 2).toPlainString();
            BenchRun.require(
                    Files.readString(xml).contains("<NbOfTxs>" + merchants + "</NbOfTxs><CtrlSum>" + sum + "<"),
                    "the file pays each merchant its sale less its reserve");
            run.print(
                    "destinations of %,d merchants from a file".formatted(merchants),
                    "%6.1f s",
                    BenchRun.seconds(registering));
            run.print(
                    "settle them into a payment file",
                    "%6.1f s   settle %.1f s, payment-file %.1f s",
                    BenchRun.seconds(settling.plus(filing)),
                    BenchRun.seconds(settling),
                    BenchRun.seconds(filing));
        }
    }

    private static void sell(BenchSandbox product, int merchants) {
        send(
                product,
                1,
                "{'id':'buyer','type':'open_account','account':'buyer','currency':'EUR','allow_negative':true}");
        send(product, merchants, "{'id':'open-#','type':'open_account','account':'seller-#','currency':'EUR'}");
        send(
                product,
                merchants,
                "{'id':'new-#','type':'create_order','order':'sale-#','payee':'seller-#','amount':" + SALE
                        + ",'currency':'EUR'}");
        send(product, merchants, "{'id':'pay-#','type':'pay_order','order':'sale-#','payer':'buyer'}");
        product.awaitProjections(CITY, "buyer@" + CITY);
    }

    /** @param template a command in single quotes, with # for its number */
    private static void send(BenchSandbox product, int count, String template) {
        for (int from = 0; from < count; from += 1_000) {
            String commands = IntStream.range(from, Math.min(count, from + 1_000))
                    .mapToObj(i -> template.replace('\'', '"').replace("#", Integer.toString(i)))
                    .collect(Collectors.joining(",", "[", "]"));
            product.api(CITY).post("/v1/commands", commands.getBytes(UTF_8)).orFail();
        }
    }

    private static Duration timed(Path folder, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(LocalNode.twinbook(arguments));
        command.addAll(List.of("--dir", folder.toString()));
        MonotonicTime started = MonotonicTime.now();
        Process process = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        BenchRun.require(process.waitFor() == 0, arguments[0] + " succeeded");
        return started.age();
    }
}
