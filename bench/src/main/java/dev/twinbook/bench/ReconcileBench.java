package dev.twinbook.bench;

import dev.twinbook.schemas.EnumNames;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** In each format, a statement with a tenth as many lines as --stored and one with a hundredth, against as many entries. */
final class ReconcileBench implements Bench.Scenario {
    private static final Map<String, String> HEAP = Map.of("TWINBOOK_JAVA_OPTS", "-Xmx1g");

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        try (BenchSandbox product = run.up()) {
            LocalDate first = LocalDate.now(ZoneOffset.UTC);
            book(product, "small", run.stored / 100);
            book(product, "large", run.stored / 10);
            for (BenchStatement format : BenchStatement.values()) {
                Duration small = reconcile(run, product, format, "small", run.stored / 100, first);
                Duration large = reconcile(run, product, format, "large", run.stored / 10, first);
                run.print(
                        "ten times the lines, against the smaller",
                        "%9.1fx the time",
                        BenchRun.seconds(large) / BenchRun.seconds(small));
            }
        }
    }

    private static void book(BenchSandbox product, String account, long lines)
            throws IOException, InterruptedException {
        HttpLoad load = product.load("local");
        Iterator<String> commands = Stream.concat(
                        Stream.of(account, account + "-source")
                                .map(name ->
                                        "{'id':'%1$s','type':'open_account','account':'%1$s','currency':'USD','allow_negative':true}"
                                                .formatted(name)),
                        LongStream.range(0, lines)
                                .mapToObj(n -> "{'id':'" + UUID.randomUUID() + "','type':'transfer','from':'" + account
                                        + "-source','to':'" + account + "','amount':" + BenchStatement.cents(n)
                                        + ",'currency':'USD','reference':'" + BenchStatement.reference(n) + "'}"))
                .iterator();
        load.exactly(lines + 2, 1, 1000, json -> json.append(commands.next().replace('\'', '"')));
        product.awaitProjections("local", account);
    }

    private static Duration reconcile(
            BenchRun run, BenchSandbox product, BenchStatement format, String account, long lines, LocalDate first)
            throws IOException, InterruptedException {
        Path statement = run.folder.resolve("statement");
        format.write(statement, lines, LocalDate.now(ZoneOffset.UTC));
        // It succeeds only without a break.
        Duration time = product.twinbook(
                HEAP, "reconcile", statement.toString(), "--account", account, "--from", first.toString());
        run.print(
                "reconcile " + EnumNames.of(format) + ", within a 1 GiB heap",
                "%9.2f s for %,d lines",
                BenchRun.seconds(time),
                lines);
        // Otherwise the next format's lines would be passed over as repeats.
        product.twinbook("breaks", "--account", account, "--undo");
        return time;
    }
}
