package dev.twinbook.chaos;

import static dev.twinbook.chaos.TwoCitySetup.BACKUP;
import static dev.twinbook.chaos.TwoCitySetup.HOME;
import static dev.twinbook.chaos.TwoCitySetup.PAIR;

import dev.twinbook.app.local.LocalNode;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.bench.Bench;
import dev.twinbook.bench.BenchRun;
import dev.twinbook.bench.BenchSandbox;
import dev.twinbook.chaos.checker.CampaignHistory;
import dev.twinbook.runtime.time.MonotonicTime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Two cities go from a release to this version by the manual's steps, one node at a time, under the campaign's load. */
final class RollingUpgrade implements Bench.Scenario {
    private static final String RELEASE_COMMIT = "6b6eb71";
    private static final int NODES = 2;

    @Option(
            names = "--release",
            description = "The bin/twinbook to upgrade from (default: " + RELEASE_COMMIT + ", built from git).")
    private @Nullable Path release;

    @Override
    public void measure(BenchRun run) throws IOException, InterruptedException {
        Path old = release == null ? buildRelease(run.folder.resolve("release")) : release.toAbsolutePath();
        Path folder = Files.createTempDirectory(run.folder, "sandbox");
        Path link = Files.createSymbolicLink(run.folder.resolve("twinbook"), old);
        ProcessBuilder up = new ProcessBuilder(old.toString(), "up", "--dir=" + folder);
        up.command().addAll(TwoCitySetup.options(NODES));
        // The release starts each node through the link, as a service would.
        up.environment().put("TWINBOOK_JAVA_OPTS", "-Dtwinbook.launcher=" + link);
        try (TwoCitySetup trial = new TwoCitySetup(new BenchSandbox(folder, up))) {
            MixedLoad load = MixedLoad.ofReleasedCommands(trial);
            try (load) {
                load.start(new Random(1));
                load.awaitAnswers();
                tryNewVersion(trial, old, run.folder.resolve("backup"));
                run.print("the new version checks the configuration and a backup", "passed");
                Files.delete(link);
                Files.createSymbolicLink(link, Path.of(System.getProperty("twinbook.launcher")));
                upgradeCity(run, trial, load, old, HOME);
                requireOldNodesReadNewEvents(trial, load);
                upgradeCity(run, trial, load, old, BACKUP);
                load.awaitAnswers();
                load.finish();
            }
            CampaignHistory history = new FinalState(trial).judge(load.recorder, null);
            run.print(
                    "upgrade",
                    "nothing lost of %,d commands, and a clean audit",
                    history.sent().size());
        }
    }

    private static Path buildRelease(Path folder) throws IOException, InterruptedException {
        TwoCitySetup.run(new ProcessBuilder(
                "git", "clone", "--quiet", "--no-checkout", System.getProperty("twinbook.root"), folder.toString()));
        TwoCitySetup.run(new ProcessBuilder("git", "-C", folder.toString(), "checkout", "--quiet", RELEASE_COMMIT));
        TwoCitySetup.run(new ProcessBuilder(folder.resolve("twinbook").toString(), "--version"));
        return folder.resolve("app/target/dist/bin/twinbook");
    }

    private static void tryNewVersion(TwoCitySetup trial, Path old, Path backup)
            throws IOException, InterruptedException {
        runOld(trial, old, "backup", backup.toString());
        String config = Sandbox.configIn(trial.product().folder).toString();
        TwoCitySetup.run(new ProcessBuilder(LocalNode.twinbook("config", "check", config, "--connect")));
        TwoCitySetup.run(new ProcessBuilder(LocalNode.twinbook("drill", "--from", backup.toString())));
    }

    private static void upgradeCity(BenchRun run, TwoCitySetup trial, MixedLoad load, Path old, String city)
            throws IOException, InterruptedException {
        for (long pid : trial.pids(city, "nodes")) {
            MonotonicTime started = MonotonicTime.now();
            ProcessHandle.of(pid).orElseThrow().destroy();
            trial.await("the node stops", () -> !trial.pids(city, "nodes").contains(pid));
            runOld(trial, old, "sandbox", "start", city, "nodes");
            PAIR.forEach(set -> awaitPayments(trial, load, set, set));
            PAIR.forEach(each -> trial.await(
                    "every node of " + each + " runs",
                    () -> trial.pids(each, "nodes").size() == NODES));
            run.print("a node of " + city + " is upgraded", "%9.1f s", BenchRun.seconds(started.age()));
        }
    }

    /** The old city projects what the new writer wrote, and then folds it as the Set's writer. */
    private static void requireOldNodesReadNewEvents(TwoCitySetup trial, MixedLoad load) {
        try (Connection home = trial.product().sql(HOME);
                Connection backup = trial.product().sql(BACKUP)) {
            long head = BenchSandbox.number(home, "select seq from ledger.heads where set_name = ?", HOME);
            trial.await(
                    "the old nodes project the new events",
                    () -> BenchSandbox.number(backup, "select seq from books.positions where set_name = ?", HOME)
                            >= head);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        for (String city : List.of(BACKUP, HOME)) {
            trial.twinbook("failover", "--set", HOME, "--to", city);
            awaitPayments(trial, load, HOME, city);
        }
    }

    private static void awaitPayments(TwoCitySetup trial, MixedLoad load, String set, String city) {
        trial.await(city + " writes the Set " + set + " paired", () -> trial.writes(set, city, "paired"));
        load.payWithin(set, city);
    }

    private static void runOld(TwoCitySetup trial, Path old, String... words) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(old.toString());
        command.command().addAll(List.of(words));
        command.command().add("--dir=" + trial.product().folder);
        TwoCitySetup.run(command);
    }
}
