package dev.twinbook.bench;

import dev.twinbook.bench.faults.Campaign;
import dev.twinbook.bench.faults.Fault;
import dev.twinbook.bench.faults.Faults;
import dev.twinbook.sandbox.Folder;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "bench/run",
        mixinStandardHelpOptions = true,
        description = "Measure Twinbook, with its whole pipeline running, against hand-written SQL on this machine.")
public final class Bench implements Callable<Integer> {
    /** One group of measurements. It throws if the books are wrong afterwards. */
    public interface Scenario {
        void measure(Run run) throws IOException, InterruptedException;
    }

    enum Name {
        /** Transfers in batches and one by one. */
        TRANSFERS,
        /** Transfers over Kafka and by command. */
        INTERFACES,
        /** Orders, holds, legs, metadata and a million accounts. */
        SHAPES,
        /** Transfers between Sets, and payments beside a hanging bank. */
        SAGAS,
        /** Three times the capacity offered, and a sick Set and bank line. */
        PROTECTION,
        /** The continuous audit under full load. */
        AUDIT,
        /** Audit, rebuild, backup and drill at two sizes. */
        RECOVERY,
        /** Two cities: latency, speed, and the pause after a kill. */
        CITIES,
        /** Two cities under load, through every kind of failure. */
        FAULTS,
        /** A mixed load through seeded faults, judged by an independent checker. */
        CAMPAIGN,
        /** One merchant's day, with as many entries stored as --stored. */
        REPORTS,
        /** The trial balance against hledger's, on a tenth as many transfers as --stored. */
        HLEDGER,
        /** Cached reads, documents, and a Redis failover under load. */
        READS,
        /** Statements with a tenth and a hundredth as many lines as --stored. */
        RECONCILE,
        /** Each page of the web console in Chromium, with as many entries stored as --stored. */
        CONSOLE,
        /** Memory, speed and restart time with a long history. */
        HISTORY,
        /** The same, at a steady 10,000 transfers a second: half an hour for --stored 20000000. */
        SOAK;

        Scenario scenario(Bench options) {
            return switch (this) {
                case TRANSFERS -> new Transfers();
                case INTERFACES -> new Interfaces();
                case SHAPES -> new Shapes();
                case SAGAS -> new Sagas();
                case PROTECTION -> new Protection();
                case AUDIT -> new Auditing();
                case RECOVERY -> new Recovery();
                case REPORTS -> new MerchantDay();
                case HLEDGER -> new AgainstHledger();
                case RECONCILE -> new Reconciling();
                case FAULTS -> new Faults(options.faults);
                case CAMPAIGN -> options.campaign;
                case CITIES -> new Cities();
                case READS -> new Reading();
                case CONSOLE -> new ConsolePages();
                case HISTORY -> new LongHistory(false);
                case SOAK -> new LongHistory(true);
            };
        }
    }

    @Parameters(paramLabel = "SCENARIO", description = "Some of: ${COMPLETION-CANDIDATES} (default: transfers).")
    private List<Name> names = List.of(Name.TRANSFERS);

    @Option(names = "--seconds", description = "How long each load runs (default: ${DEFAULT-VALUE}).")
    private int seconds = 20;

    @Option(names = "--stored", description = "Events stored for the large measurements (default: ${DEFAULT-VALUE}).")
    private long stored = 10_000_000;

    @Option(names = "--faults", split = ",", description = "Some of: ${COMPLETION-CANDIDATES} (default: all).")
    private List<Fault> faults = List.of(Fault.values());

    @CommandLine.Mixin
    private final Campaign campaign = new Campaign();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Folder folder = Folder.temporary("twinbook-bench-");
        try {
            Run run = new Run(folder.path(), Duration.ofSeconds(seconds), stored);
            for (Name name : names) {
                name.scenario(this).measure(run);
            }
        } finally {
            folder.deleteAll();
        }
        return 0;
    }
}
