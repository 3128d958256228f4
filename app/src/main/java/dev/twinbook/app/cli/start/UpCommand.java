package dev.twinbook.app.cli.start;

import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.app.local.SandboxFile;
import dev.twinbook.app.local.SandboxKind;
import dev.twinbook.app.local.SandboxLayout;
import dev.twinbook.app.recovery.Restores;
import dev.twinbook.sandbox.SandboxException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "up",
        description = "Run a lasting sandbox on loopback, with its own PostgreSQL, Kafka and Redis, until Ctrl-C.",
        footer = {
            "  twinbook up --dir books --sets 3",
            "  twinbook up --light",
            "  twinbook up --cities shanghai,tianjin --link-delay 20"
        })
final class UpCommand extends Subcommand {
    private static final Duration PROCESS_POLL_INTERVAL = Duration.ofMillis(250);

    @Option(names = "--dir", paramLabel = "DIR", description = "The sandbox's folder (default: ${DEFAULT-VALUE}).")
    private Path dir = Path.of(Target.DEFAULT_FOLDER);

    @Option(
            names = "--light",
            description = "For tests: no Kafka or Redis, a clock that can be moved, and books that can be reset.")
    private boolean light;

    @Option(names = "--cities", paramLabel = "CITY", split = ",", description = "The cities (at first: local).")
    private @Nullable List<String> cities;

    @Option(names = "--sets", paramLabel = "N", description = "Sets at home in each city (at first: 1).")
    private @Nullable Integer sets;

    @Option(names = "--nodes", paramLabel = "N", description = "Nodes in each city (at first: 1).")
    private @Nullable Integer nodes;

    @Option(
            names = "--link-delay",
            paramLabel = "MS",
            description = "Milliseconds one way between cities, and to the witness (at first: 0).")
    private @Nullable Integer linkDelay;

    @Override
    public Integer call() throws InterruptedException, IOException {
        Restores.requireFinished(dir);
        Sandbox sandbox = new Sandbox(
                dir,
                new SandboxLayout.Request(cities, sets, nodes, linkDelay == null ? null : Duration.ofMillis(linkDelay)),
                light ? SandboxKind.LIGHT : SandboxKind.FULL);
        if (light) {
            sendLogTo(dir.resolve("node.log"));
        }
        try (UntilSignal running = new UntilSignal(sandbox::close)) {
            err().println("starting PostgreSQL" + (light ? "" : ", Kafka, Redis") + " and the nodes in " + dir);
            try {
                sandbox.start();
            } catch (SandboxException e) {
                if (!sandbox.isClosed()) {
                    throw e;
                }
            }
            if (!sandbox.isClosed()) {
                out().println("ready " + String.join(" ", SandboxFile.read(dir).http(null)));
                err().println("the web console is at " + SandboxFile.read(dir).console());
                err().println("the token and every address are in " + dir.resolve("sandbox.json")
                        + "; Ctrl-C stops it");
            }
            if (light) {
                sandbox.prepareReset();
            }
            running.repeat(PROCESS_POLL_INTERVAL, sandbox::publish);
        }
        return 0;
    }

    /** A light sandbox's nodes log in this process. Their lines would fill a terminal, or a pipe that a test does not read. */
    private static void sendLogTo(Path file) throws IOException {
        System.setErr(new PrintStream(new FileOutputStream(file.toFile(), true), true, StandardCharsets.UTF_8));
    }
}
