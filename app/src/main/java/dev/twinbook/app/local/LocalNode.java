package dev.twinbook.app.local;

import dev.twinbook.app.config.Address;
import dev.twinbook.app.node.TimedWork;
import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.InstalledPrograms;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.Server;
import dev.twinbook.sandbox.ServerFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A node of a sandbox, with its lasting addresses. */
public final class LocalNode implements Server {
    final String name;
    final Address http;
    final Address admin;
    final Address lane;
    final Path state;

    private final Server server;

    LocalNode(ServerFolder cityFolder, String city, int number, int defaultPort, Path config, SandboxKind kind) {
        this.name = "node-" + number;
        ServerFolder folder = new ServerFolder(cityFolder.resolve(name));

        this.http = new Address(Ports.LOOPBACK, folder.port("http", defaultPort));
        this.admin = new Address(
                Ports.LOOPBACK, folder.port("admin", defaultPort == Ports.ANY ? Ports.ANY : defaultPort + 1));
        this.lane = new Address(Ports.LOOPBACK, folder.port("lane", Ports.ANY));
        this.state = folder.resolve("state");
        this.server = kind == SandboxKind.LIGHT
                ? new EmbeddedNode(config, city, name)
                : new NodeProcess(
                        new ChildProcess(folder, "node"),
                        twinbook("serve", "--config", config.toString(), "--city", city, "--node", name));
    }

    /** Empty unless it runs in this process. */
    Optional<TimedWork> timedWork() {
        return server instanceof EmbeddedNode embedded ? embedded.timedWork() : Optional.empty();
    }

    /** The command line that runs this program again: through its start script, or in a test from the class path. */
    public static List<String> twinbook(String... arguments) {
        String script = System.getProperty("twinbook.launcher");
        List<String> command = new ArrayList<>(
                script == null
                        ? InstalledPrograms.java(
                                List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx1g"),
                                "dev.twinbook.app.cli.Main")
                        : List.of(script));
        command.addAll(List.of(arguments));
        return command;
    }

    @Override
    public void start() {
        server.start();
    }

    @Override
    public void kill() {
        server.kill();
    }

    @Override
    public void stop() {
        server.stop();
    }

    @Override
    public List<Long> pids() {
        return server.pids();
    }
}
