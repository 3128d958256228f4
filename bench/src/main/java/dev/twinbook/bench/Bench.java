package dev.twinbook.bench;

import dev.twinbook.sandbox.ServerFolder;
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
        void measure(BenchRun run) throws IOException, InterruptedException;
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
        /** Card payments through a slow bank, and notifications to a slow endpoint. */
        BANKS,
        /** Three times the capacity offered, and a sick Set and bank line. */
        PROTECTION,
        /** The continuous audit under full load. */
        AUDIT,
        /** Audit, rebuild, backup and drill at two sizes. */
        RECOVERY,
        /** A light sandbox: its start beside a full one's, an advance, a reset, and its memory. */
        SANDBOX,
        /** The processor time of an idle node and its PostgreSQL, and the first payment after a silence. */
        IDLE,
        /** Two cities: latency, speed, and the pause after a kill. */
        CITIES,
        /** A database failover and a switchover by Patroni, under load: what is lost, and the pause. */
        PATRONI,
        /** One merchant's day, with as many entries stored as --stored. */
        REPORTS,
        /** The trial balance and the balance sheet against hledger's, on a tenth as many transfers as --stored. */
        HLEDGER,
        /** Lookups, pages of lists and financial statements, with as many entries stored as --stored. */
        QUERIES,
        /** Cached reads, documents, and a Redis failover under load. */
        READS,
        /** Statements with a tenth and a hundredth as many lines as --stored. */
        RECONCILE,
        /** 20,000 merchants, or as many as a smaller --stored, settled into a payment file. */
        SETTLE,
        /** A file of a tenth as many past transfers as --stored. */
        IMPORT,
        /** Each page of the web console in Chromium, with as many entries stored as --stored. */
        CONSOLE,
        /** Bytes for each thing in each store, over a hundredth as many things as --stored. */
        STORAGE,
        /** Memory, speed and restart time with a long history. */
        HISTORY,
        /** The same, at a steady 10,000 transfers a second: half an hour for --stored 20000000. */
        SOAK;

        Scenario scenario(Bench options) {
            return switch (this) {
                case TRANSFERS -> new TransferBench();
                case INTERFACES -> new InterfaceBench();
                case SHAPES -> new CommandMixBench();
                case SAGAS -> new SagaBench();
                case BANKS -> new SlowPeerBench();
                case PROTECTION -> new OverloadBench();
                case AUDIT -> new AuditBench();
                case SANDBOX -> new SandboxBench();
                case IDLE -> new IdleBench();
                case RECOVERY -> new RecoveryBench();
                case REPORTS -> new MerchantDay();
                case HLEDGER -> new AgainstHledger();
                case RECONCILE -> new ReconcileBench();
                case SETTLE -> new SettlementBench();
                case IMPORT -> new ImportBench();
                case CITIES -> new TwoCityBench();
                case PATRONI -> new PatroniBench();
                case QUERIES -> new QueryBench();
                case READS -> new ReadBench();
                case CONSOLE -> new ConsolePages();
                case STORAGE -> new StorageBench();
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

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        ServerFolder folder = ServerFolder.temporary("twinbook-bench-");
        try {
            BenchRun run = new BenchRun(folder.path(), Duration.ofSeconds(seconds), stored);
            for (Name name : names) {
                name.scenario(this).measure(run);
            }
        } finally {
            folder.deleteAll();
        }
        return 0;
    }
}
