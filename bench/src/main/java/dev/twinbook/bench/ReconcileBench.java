package dev.twinbook.bench;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A statement with a tenth as many lines as --stored, and one with a hundredth, each against as many entries. */
final class ReconcileBench implements Bench.Scenario {
    private static final Map<String, String> HEAP = Map.of("TWINBOOK_JAVA_OPTS", "-Xmx1g");

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        try (BenchSandbox product = run.up()) {
            Duration small = reconcile(run, product, "small", run.stored / 100);
            Duration large = reconcile(run, product, "large", run.stored / 10);
            run.print(
                    "ten times the lines, against the smaller",
                    "%9.1fx the time",
                    BenchRun.seconds(large) / BenchRun.seconds(small));
        }
    }

    private static Duration reconcile(BenchRun run, BenchSandbox product, String account, long lines)
            throws IOException, InterruptedException {
        HttpLoad load = product.load("local");
        Iterator<String> commands = Stream.concat(
                        Stream.of(account, account + "-source")
                                .map(name ->
                                        "{'id':'%1$s','type':'open_account','account':'%1$s','currency':'USD','allow_negative':true}"
                                                .formatted(name)),
                        LongStream.range(0, lines)
                                .mapToObj(n -> "{'id':'" + UUID.randomUUID() + "','type':'transfer','from':'" + account
                                        + "-source','to':'" + account + "','amount':" + cents(n)
                                        + ",'currency':'USD','reference':'" + reference(n) + "'}"))
                .iterator();
        LocalDate first = LocalDate.now(ZoneOffset.UTC);
        load.exactly(lines + 2, 1, 1000, json -> json.append(commands.next().replace('\'', '"')));
        product.awaitProjections("local", account);

        Path statement = run.folder.resolve(account + ".csv");
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        try (Writer out = Files.newBufferedWriter(statement)) {
            out.write("date,reference,description,amount,currency\n");
            for (long n = lines - 1; n >= 0; n--) {
                out.write(
                        today + "," + reference(n) + ",Customer payment," + BigDecimal.valueOf(cents(n), 2) + ",USD\n");
            }
        }
        // It succeeds only without a break.
        Duration time = product.twinbook(
                HEAP, "reconcile", statement.toString(), "--account", account, "--from", first.toString());
        run.print("reconcile, within a 1 GiB heap", "%9.2f s for %,d lines", BenchRun.seconds(time), lines);
        return time;
    }

    private static long cents(long n) {
        return 100 + n * 7919 % 50_000;
    }

    private static String reference(long n) {
        return "ORDER-" + (2_026_000_000_000L + n);
    }
}
