package dev.twinbook.bench;

import dev.twinbook.app.local.ControlClient;
import dev.twinbook.runtime.time.MonotonicTime;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What an application's tests pay for a light sandbox: its start, beside a full one's, a reset, an advance, and memory. */
final class SandboxBench implements Bench.Scenario {
    private static final int STARTS = 3;
    private static final int TESTS = 20;
    private static final int HOLDS = 100;

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        double first = secondsToStart(run, "--light");
        List<Double> light = new ArrayList<>();
        List<Double> full = new ArrayList<>();
        for (int i = 0; i < STARTS; i++) {
            light.add(secondsToStart(run, "--light"));
            full.add(secondsToStart(run));
        }
        run.print("a light sandbox is ready, the first time", "%9.2f s", first);
        run.print(
                "a light sandbox is ready, in a new folder",
                "%9.2f s   %.2f of a full one's time",
                median(light),
                median(light) / median(full));
        run.print("a full sandbox is ready, in a new folder", "%9.2f s", median(full));
        try (BenchSandbox product = run.up("--light")) {
            measureTests(run, product);
        }
    }

    private static double secondsToStart(BenchRun run, String... options) throws IOException {
        MonotonicTime started = MonotonicTime.now();
        BenchSandbox product = run.up(options);
        double seconds = BenchRun.seconds(started.age());
        product.close();
        return seconds;
    }

    private static void measureTests(BenchRun run, BenchSandbox product) throws IOException, InterruptedException {
        ControlClient control = new ControlClient(product.folder);
        List<Double> advances = new ArrayList<>();
        List<Double> resets = new ArrayList<>();
        long memory = 0;
        for (int i = 0; i < TESTS; i++) {
            placeHolds(product);
            advances.add(secondsOf(() -> control.advance("P30D")));
            BenchRun.require(
                    product.api("local")
                                    .get("/v1/accounts/payer")
                                    .orFail()
                                    .path("held")
                                    .asLong()
                            == 0,
                    "every hold expired");
            memory = Math.max(memory, proportionalBytes(product));
            resets.add(secondsOf(control::reset));
            BenchRun.require(product.api("local").get("/v1/accounts/payer").status() == 404, "the books are empty");
        }
        run.print("advance by 30 days, past " + HOLDS + " holds", "%9.2f s", median(advances));
        run.print("reset", "%9.2f s   at most %.2f s", median(resets), Collections.max(resets));
        run.print("reset, by the command line", "%9.2f s", BenchRun.seconds(product.twinbook("sandbox", "reset")));
        run.print("memory of all its processes, over " + TESTS + " resets", "%,9d MB", memory / 1_000_000);
    }

    private static void placeHolds(BenchSandbox product) {
        List<Map<String, ?>> commands = new ArrayList<>();
        for (String account : List.of("payer", "payee")) {
            commands.add(Map.of(
                    "id",
                    account,
                    "type",
                    "open_account",
                    "account",
                    account,
                    "currency",
                    "USD",
                    "allow_negative",
                    true));
        }
        for (int i = 0; i < HOLDS; i++) {
            commands.add(Map.of(
                    "id",
                    "h" + i,
                    "type",
                    "hold",
                    "hold",
                    "h" + i,
                    "from",
                    "payer",
                    "to",
                    "payee",
                    "amount",
                    1,
                    "currency",
                    "USD",
                    "expires_in",
                    "P14D"));
        }
        product.api("local").postJson("/v1/commands", commands).orFail();
        BenchRun.require(
                product.api("local")
                                .get("/v1/accounts/payer")
                                .orFail()
                                .path("held")
                                .asLong()
                        == HOLDS,
                "every hold was placed");
    }

    /** By Linux's proportional set size, which counts once what PostgreSQL's processes share. */
    private static long proportionalBytes(BenchSandbox product) {
        ProcessHandle up = ProcessHandle.of(
                        product.addresses().city("local").at("/pids/nodes/0").asLong())
                .orElseThrow();
        return Stream.concat(Stream.of(up), up.descendants())
                .mapToLong(SandboxBench::proportionalBytes)
                .sum();
    }

    private static long proportionalBytes(ProcessHandle process) {
        try {
            return BenchSandbox.memoryBytes(Path.of("/proc/" + process.pid() + "/smaps_rollup"), "Pss:");
        } catch (IOException endedMeanwhile) {
            return 0;
        }
    }

    private static double secondsOf(Runnable work) {
        MonotonicTime started = MonotonicTime.now();
        work.run();
        return BenchRun.seconds(started.age());
    }

    private static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }
}
