package dev.twinbook.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.Main;
import dev.twinbook.bench.BenchRun;
import dev.twinbook.bench.BenchSandbox;
import dev.twinbook.bench.Payers;
import dev.twinbook.runtime.job.Waiting;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Two cities a 40 ms round trip apart, with clients in both that pay into each Set, and an operator's means. */
final class TwoCitySetup implements AutoCloseable {
    static final String HOME = "shanghai";
    static final String BACKUP = "tianjin";
    static final String WITNESS = "witness";
    static final List<String> PAIR = List.of(HOME, BACKUP);

    /** Enough for a busy machine, but less than a node would take to wait out a clock that was set back. */
    static final Duration TIMEOUT = Duration.ofMinutes(5);

    private final List<String> cities = new ArrayList<>(PAIR);
    private final Map<String, Payers> payers = new HashMap<>();
    private final List<CrossSetPayer> crossSetPayers = new ArrayList<>();
    private BenchSandbox product;

    TwoCitySetup(Path folder, int nodes) throws IOException {
        this(new BenchSandbox(folder, options(nodes)));
    }

    TwoCitySetup(BenchSandbox product) {
        this.product = product;
    }

    /** Of {@code twinbook up}. */
    static List<String> options(int nodes) {
        return List.of("--cities", String.join(",", PAIR), "--link-delay=20", "--nodes=" + nodes);
    }

    static String other(String city) {
        return city.equals(HOME) ? BACKUP : HOME;
    }

    BenchSandbox product() {
        return product;
    }

    /** They start when first asked for. */
    Payers payers(String set) {
        return payers.computeIfAbsent(set, unused -> new Payers(product, PAIR, set));
    }

    void remitBetween(String one, String other) {
        crossSetPayers.add(new CrossSetPayer(product, one, other));
        crossSetPayers.add(new CrossSetPayer(product, other, one));
    }

    void reopenWith(String city) throws IOException {
        product.close();
        cities.add(city);
        product = new BenchSandbox(product.folder, List.of("--cities", String.join(",", cities)));
    }

    /** Returns once payments have been acknowledged since. */
    void awaitWriter(String set, String city, String mode) {
        await(city + " writes the Set " + set + " " + mode, () -> writes(set, city, mode));
        payers(set).awaitPayments();
    }

    void awaitAllIn(String city, String mode) {
        PAIR.forEach(set -> awaitWriter(set, city, mode));
    }

    /** Each city's Set is back at home, and paired. */
    void awaitCalm() {
        PAIR.forEach(set -> awaitWriter(set, set, "paired"));
    }

    boolean writes(String set, String city, String mode) {
        JsonNode status = status(city, "sets", set);
        return status.at("/writer/city").asText().equals(city)
                && status.path("mode").asText().equals(mode);
    }

    /** A Set's row in one section of a city's status; missing while the city does not answer. */
    JsonNode status(String city, String section, String set) {
        return status(city)
                .path(section)
                .valueStream()
                .filter(row -> row.path("set").asText().equals(set))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    private JsonNode status(String city) {
        try {
            return product.api(city).get("/v1/status").body();
        } catch (Failure unreachable) {
            return MissingNode.getInstance();
        }
    }

    void await(String claim, BooleanSupplier condition) {
        await(() -> claim, condition);
    }

    void await(Supplier<String> claim, BooleanSupplier condition) {
        if (!Waiting.until(TIMEOUT, condition)) {
            BenchRun.require(
                    false,
                    claim.get() + "; the cities say "
                            + cities.stream().map(this::status).toList());
        }
    }

    /** Every city has each payment that was acknowledged so far, once, and a clean audit. */
    void requireKept() {
        // Otherwise each check, being slow, would lengthen the logs for the next.
        rest(true);
        crossSetPayers.forEach(payer -> await(payer + " arrive", payer::hasArrived));
        for (String city : cities) {
            payers.forEach((set, each) -> new StoredCopies(product, city, set).requireOnce(each));
        }
        twinbook("audit");
        rest(false);
    }

    private void rest(boolean resting) {
        payers.values().forEach(each -> each.resting = resting);
        crossSetPayers.forEach(each -> each.rest(resting));
    }

    String twinbook(String... words) {
        return twinbook(0, words);
    }

    /** In this process, since starting another would take the cities' CPU. */
    String twinbook(int exitCode, String... words) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int ended = attempt(out, err, words);
        BenchRun.require(
                ended == exitCode,
                "twinbook %s ends with %d, not %d: %s%s".formatted(String.join(" ", words), exitCode, ended, out, err));
        return out.toString();
    }

    int attempt(Writer out, Writer err, String... words) {
        String[] arguments = Stream.concat(Stream.of(words), Stream.of("--dir=" + product.folder))
                .toArray(String[]::new);
        return Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
    }

    /** @param line of the simulated bank, or empty for both */
    void tellBank(String setting, String value, String line) {
        ObjectNode script = JsonNodeFactory.instance.objectNode().put(setting, value);
        if (!line.isEmpty()) {
            script.put("line", line);
        }
        product.bank()
                .post("/control", script.toString().getBytes(StandardCharsets.UTF_8))
                .orFail();
    }

    /** The processes of a city's part, or of the witness. */
    List<Long> pids(String site, String part) {
        JsonNode pids = site.equals(WITNESS)
                ? product.addresses().witness().path("pids")
                : product.addresses().city(site).path("pids").path(part);
        return pids.valueStream().map(JsonNode::asLong).toList();
    }

    /** To these processes and all that they have started, of which some may end meanwhile. */
    static void signal(String signal, List<Long> pids) throws IOException, InterruptedException {
        BenchRun.require(!pids.isEmpty(), "there is a process to signal");
        for (long pid : pids) {
            ProcessBuilder kill = new ProcessBuilder("sh", "-c", "kill -s \"$0\" \"$@\"", signal, Long.toString(pid));
            ProcessHandle.of(pid).stream()
                    .flatMap(ProcessHandle::descendants)
                    .forEach(child -> kill.command().add(Long.toString(child.pid())));
            kill.start().waitFor();
        }
    }

    static void run(ProcessBuilder program) throws IOException, InterruptedException {
        Process process = program.redirectErrorStream(true).start();
        List<String> output = process.inputReader().lines().toList();
        BenchRun.require(process.waitFor() == 0, program.command() + " succeeds: " + output);
    }

    @Override
    public void close() throws InterruptedException {
        try {
            for (CrossSetPayer each : crossSetPayers) {
                each.close();
            }
            for (Payers each : payers.values()) {
                each.close();
            }
        } finally {
            product.close();
        }
    }
}
