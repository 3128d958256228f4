package dev.twinbook.chaos;

import static dev.twinbook.chaos.TwoCitySetup.PAIR;

import dev.twinbook.bench.Bench;
import dev.twinbook.bench.BenchRun;
import dev.twinbook.chaos.checker.CampaignHistory;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Seeded faults, alone and in pairs, under a mixed load. The checker then judges all that the clients saw. */
final class Campaign implements Bench.Scenario {
    private static final Duration MIN_DURATION = Duration.ofMillis(1500);
    private static final Duration MAX_DURATION = Duration.ofSeconds(5);

    @Option(names = "--seed", description = "Of the campaign's faults and commands (default: ${DEFAULT-VALUE}).")
    private long seed = 1;

    @Option(names = "--count", description = "Faults in the campaign (default: ${DEFAULT-VALUE}).")
    private int count = 20;

    @Option(names = "--within", description = "Begin no fault after this time, such as PT2M.")
    private Duration within = Duration.ofDays(1);

    @Option(names = "--kinds", split = ",", description = "Some of: ${COMPLETION-CANDIDATES} (default: all).")
    private List<Fault.Kind> kinds = List.of(Fault.Kind.values());

    @Option(names = "--nodes", description = "In each city of the campaign (default: ${DEFAULT-VALUE}).")
    private int nodes = 2;

    @Option(names = "--keep", description = "A folder for the campaign's history and every process's log.")
    private @Nullable Path keep;

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        Random random = new Random(seed);
        List<List<Fault>> rounds = new ArrayList<>();
        for (int faults = 0;
                faults < count;
                faults += rounds.get(rounds.size() - 1).size()) {
            rounds.add(Fault.drawRound(random, kinds, nodes));
        }
        survive(run, rounds);
    }

    /** @throws IllegalStateException if a promise is broken, or the cities do not recover by themselves */
    CampaignHistory survive(BenchRun run, List<List<Fault>> rounds) throws IOException, InterruptedException {
        Path sandbox = Files.createTempDirectory(run.folder, "sandbox");
        List<Fault> faults = rounds.stream().flatMap(List::stream).distinct().toList();
        try (DatabaseClocks clocks = new DatabaseClocks(sandbox);
                Volumes volumes = new Volumes(sandbox);
                Standbys standbys = new Standbys()) {
            BackOffice.configure(sandbox);
            for (Fault fault : faults) {
                switch (fault.kind()) {
                    case FILL -> volumes.mount(fault.site(), fault.part());
                    case SKEW_NODE -> new NodeClocks(sandbox).install(fault.site(), fault.part());
                    default -> {}
                }
            }
            faults.stream()
                    .filter(fault -> fault.kind() == Fault.Kind.SKEW)
                    .forEach(fault -> clocks.install(fault.site()));
            try (TwoCitySetup trial = new TwoCitySetup(sandbox, nodes)) {
                for (Fault fault : faults) {
                    if (fault.kind() == Fault.Kind.STALL_STANDBY) {
                        standbys.attach(trial, fault.site());
                    }
                }
                return play(
                        run,
                        rounds,
                        new FaultInjector(trial, MixedLoad.ofAllCommands(trial), clocks, volumes, standbys));
            } finally {
                keepLogs(sandbox);
            }
        }
    }

    private CampaignHistory play(BenchRun run, List<List<Fault>> rounds, FaultInjector injector)
            throws IOException, InterruptedException {
        TwoCitySetup trial = injector.trial();
        Random random = new Random(seed);
        int struck = 0;
        MixedLoad load = injector.load();
        try (load) {
            load.start(random);
            load.awaitAnswers();
            MonotonicTime started = MonotonicTime.now();
            for (List<Fault> round : rounds) {
                if (started.isOlderThan(within)) {
                    break;
                }
                Duration length = Duration.ofMillis(random.nextLong(MIN_DURATION.toMillis(), MAX_DURATION.toMillis()));
                System.out.printf("%tT %s%n", System.currentTimeMillis(), round);
                injector.strike(round, length);
                Duration recovery = load.awaitAnswers();
                run.print(
                        "",
                        "for %.1f s; all answered %.1f s after the repair",
                        BenchRun.seconds(length),
                        BenchRun.seconds(recovery));
                PAIR.forEach(city -> BenchRun.require(
                        trial.pids(city, "nodes").size() == nodes, "no node of " + city + " ends by itself"));
                struck += round.size();
            }
            load.finish();
        }
        CampaignHistory history = new FinalState(trial).judge(load.recorder, keep);
        run.print(
                "campaign, seed " + seed,
                "%d faults survived; %,d commands, %,d fresh reads, %,d bank lines, %d closed months, %d payment files",
                struck,
                history.sent().size(),
                history.reads().size(),
                history.bank().size(),
                history.closes().size(),
                history.files().stream().distinct().count());
        return history;
    }

    private void keepLogs(Path sandbox) throws IOException {
        if (keep == null) {
            return;
        }
        ServerFolder kept = new ServerFolder(keep);
        try (Stream<Path> logs =
                Files.find(sandbox, 4, (file, unused) -> file.toString().endsWith(".log"))) {
            for (Path log : logs.toList()) {
                String name = sandbox.relativize(log).toString().replace('/', '-');
                Files.write(kept.resolve(name), Files.readAllBytes(log));
            }
        }
    }
}
