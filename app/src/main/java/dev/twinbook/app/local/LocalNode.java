package dev.twinbook.app.local;

import dev.twinbook.app.config.Address;
import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.InstalledPrograms;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.Server;
import dev.twinbook.sandbox.ServerFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A node of a sandbox: {@code twinbook serve} as a child process. */
public final class LocalNode implements Server {
    final String name;
    final Address http;
    final Address admin;
    final Address lane;
    final Path state;

    private final ChildProcess process;
    private final List<String> command;

    LocalNode(ServerFolder cityFolder, String city, int number, int defaultPort, Path config) {
        this.name = "node-" + number;
        ServerFolder folder = new ServerFolder(cityFolder.resolve(name));
        this.process = new ChildProcess(folder, "node");
        this.http = new Address(Ports.LOOPBACK, folder.port("http", defaultPort));
        this.admin = new Address(
                Ports.LOOPBACK, folder.port("admin", defaultPort == Ports.ANY ? Ports.ANY : defaultPort + 1));
        this.lane = new Address(Ports.LOOPBACK, folder.port("lane", Ports.ANY));
        this.state = folder.resolve("state");
        this.command = twinbook("serve", "--config", config.toString(), "--city", city, "--node", name);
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
    public synchronized void start() {
        if (!process.isRunning()) {
            process.start(command);
            process.awaitReady(() -> process.hasPrinted("ready"));
        }
    }

    @Override
    public void kill() {
        process.kill();
    }

    @Override
    public void stop() {
        process.stop("TERM");
    }

    @Override
    public List<Long> pids() {
        return process.pids();
    }
}
