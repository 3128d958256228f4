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
        CAMPAIGN,
        /** The same load and checker, while a release is upgraded node by node. */
        UPGRADE
    }

    @Parameters(paramLabel = "SCENARIO", arity = "1..*", description = "Some of: ${COMPLETION-CANDIDATES}.")
    private List<ScenarioName> names = List.of();

    @Option(names = "--faults", split = ",", description = "Some of: ${COMPLETION-CANDIDATES} (default: all).")
    private List<FailoverCase> faults = List.of(FailoverCase.values());

    @CommandLine.Mixin
    private final Campaign campaign = new Campaign();

    @CommandLine.Mixin
    private final RollingUpgrade upgrade = new RollingUpgrade();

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
                Bench.Scenario scenario = switch (name) {
                    case FAULTS -> new FailoverTrials(faults);
                    case CAMPAIGN -> campaign;
                    case UPGRADE -> upgrade;
                };
                scenario.measure(run);
            }
        } finally {
            folder.deleteAll();
        }
        return 0;
    }
}
