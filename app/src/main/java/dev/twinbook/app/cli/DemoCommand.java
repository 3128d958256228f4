package dev.twinbook.app.cli;

import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.demo.Demo;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        name = "demo",
        description = "Run a marketplace's day in two throw-away cities, kill one midway, and check the books.",
        footer = "  twinbook demo")
final class DemoCommand extends Subcommand {
    @Override
    public Integer call() throws IOException {
        ServerFolder folder = ServerFolder.temporary("twinbook-demo-");
        Sandbox sandbox = new Sandbox(folder.path(), Demo.LAYOUT);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            sandbox.kill();
            folder.deleteAll();
        }));
        err().println("Starting two cities 40 ms apart, each with PostgreSQL, Kafka, Redis and a node ...");
        sandbox.start();
        boolean passed = new Demo(sandbox, folder.path(), out(), err(), Main::run).run();
        return passed ? 0 : Failure.FOUND;
    }
}
