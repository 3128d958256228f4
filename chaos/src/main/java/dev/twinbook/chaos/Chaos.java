package dev.twinbook.chaos;

import dev.twinbook.bench.Bench;
import dev.twinbook.bench.BenchRun;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "chaos/run",
        mixinStandardHelpOptions = true,
        description = "Put two cities through faults under load, and check the books afterwards.")
final class Chaos implements Callable<Integer> {
    enum ScenarioName {
        /** Every kind of failover, one after another. */
        FAULTS,
        /** A mixed load through seeded faults, judged by an independent checker. */
        CAMPAIGN
    }

    @Parameters(paramLabel = "SCENARIO", arity = "1..*", description = "Some of: ${COMPLETION-CANDIDATES}.")
    private List<ScenarioName> names = List.of();

    @Option(names = "--faults", split = ",", description = "Some of: ${COMPLETION-CANDIDATES} (default: all).")
    private List<FailoverCase> faults = List.of(FailoverCase.values());

    @CommandLine.Mixin
    private final Campaign campaign = new Campaign();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Chaos())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        ServerFolder folder = ServerFolder.temporary("twinbook-chaos-");
        try {
            BenchRun run = new BenchRun(folder.path(), Duration.ZERO, 0);
            for (ScenarioName name : names) {
                Bench.Scenario scenario = name == ScenarioName.CAMPAIGN ? campaign : new FailoverTrials(faults);
                scenario.measure(run);
            }
        } finally {
            folder.deleteAll();
        }
        return 0;
    }
}
