package dev.twinbook.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.schemas.avro.RecordCodec;
import dev.twinbook.schemas.registry.RegistryClient;
import dev.twinbook.schemas.registry.SchemaRegistry;
import dev.twinbook.schemas.registry.WireFormat;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;

/** The same transfers by the other ways in: Kafka, in JSON and in Avro, and {@code twinbook submit}. */
final class InterfaceBench implements Bench.Scenario {
    /** What a producer that sends only transfers would declare. */
    record Transfer(String id, String type, String from, String to, long amount, String currency) {}

    private static final String CITY = "local";
    private static final int COMMANDS_A_SECOND = 50_000;
    private static final Schema TRANSFER = SchemaBuilder.record("dev.twinbook.Command")
            .fields()
            .requiredString("id")
            .requiredString("type")
            .requiredString("from")
            .requiredString("to")
            .requiredLong("amount")
            .requiredString("currency")
            .endRecord();

    private final Shop shop = new Shop("", "");
    private long sent;

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        LoadResult baseline = run.baseline().batched();
        long commands = COMMANDS_A_SECOND * run.shortLength().toSeconds();
        try (BenchSandbox product = run.up();
                KafkaLoad kafka = new KafkaLoad(product.kafka(CITY))) {
            HttpLoad load = product.load(CITY);
            shop.open(load);
            LoadResult http = lasting(
                    run,
                    product,
                    "HTTP, 1,000 a request",
                    baseline,
                    length -> load.during(length, 4, 1000, shop::transfer));
            Function<String, byte[]> avro = avro(product);
            lasting(
                    run,
                    product,
                    "Kafka in JSON, against HTTP",
                    http,
                    length -> kafka.during(length, shop::randomPayer, this::json));
            lasting(
                    run,
                    product,
                    "Kafka in Avro, against HTTP",
                    http,
                    length -> kafka.during(length, shop::randomPayer, avro));
            run.print("twinbook submit, one command", "%9.2f s", BenchRun.seconds(submit(run, product, 1)));
            run.print("twinbook submit, a file of " + commands, commands, submit(run, product, commands), baseline);
            run.print("twinbook account", "%9.2f s", BenchRun.seconds(product.twinbook("account", shop.payee)));
            BenchRun.require(product.balance(CITY, shop.payee) == sent, "the payee has a cent for each transfer");
        }
    }

    private LoadResult lasting(
            BenchRun run, BenchSandbox product, String work, LoadResult against, LastingRate.Load load)
            throws IOException {
        sent += load.during(LastingRate.WARM_UP).commands();
        product.awaitProjections(CITY, shop.payee);
        LoadResult measured = LastingRate.measure(run, product, work, against, load);
        sent += measured.commands();
        return measured;
    }

    private byte[] json(String payer) {
        return shop.transfer(new StringBuilder(160), payer, shop.payee)
                .toString()
                .getBytes(UTF_8);
    }

    private Function<String, byte[]> avro(BenchSandbox product) {
        int schemaId = new RegistryClient(
                        URI.create(product.addresses().http(CITY).get(0) + "/registry"),
                        "bench",
                        product.addresses().token())
                .register(SchemaRegistry.subjectOf(Topics.COMMANDS), TRANSFER);
        RecordCodec<Transfer> codec = new RecordCodec<>(Transfer.class, TRANSFER);
        return payer -> WireFormat.frame(
                schemaId,
                codec.encode(new Transfer(
                        shop.randomId(new StringBuilder(36)).toString(), "transfer", payer, shop.payee, 1, "USD")));
    }

    private Duration submit(BenchRun run, BenchSandbox product, long commands)
            throws IOException, InterruptedException {
        Path file = run.folder.resolve("commands.jsonl");
        try (Writer lines = Files.newBufferedWriter(file)) {
            for (long i = 0; i < commands; i++) {
                lines.append(shop.transfer(new StringBuilder(), shop.randomPayer(), shop.payee))
                        .append('\n');
            }
        }
        product.awaitProjections(CITY, shop.payee);
        sent += commands;
        return product.twinbook("submit", file.toString());
    }
}
