package dev.twinbook.app.cli.start;

import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.config.CityConfig;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.NodeConfig;
import dev.twinbook.app.config.StoredConfig;
import dev.twinbook.app.node.Node;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Run one node against your own PostgreSQL, Kafka and Redis, until Ctrl-C or SIGTERM.",
        footer = "  twinbook serve --config twinbook.yaml --city shanghai")
final class ServeCommand extends Subcommand {
    private static final Duration POLL_UNITS_EVERY = Duration.ofMillis(250);

    @Option(
            names = "--config",
            required = true,
            paramLabel = "FILE",
            defaultValue = "${env:TWINBOOK_CONFIG}",
            description = "The deployment's configuration (default: TWINBOOK_CONFIG).")
    private Path config = Path.of("");

    @Option(
            names = "--city",
            paramLabel = "CITY",
            defaultValue = "${env:TWINBOOK_CITY}",
            description = "This node's city, if there are several (default: TWINBOOK_CITY).")
    private @Nullable String city;

    @Option(
            names = "--node",
            paramLabel = "NODE",
            defaultValue = "${env:TWINBOOK_NODE}",
            description = "This node's name, if its city has several (default: TWINBOOK_NODE).")
    private @Nullable String node;

    @Override
    public Integer call() throws InterruptedException {
        Deployment deployment = ConfigFile.read(config);
        String cityName = choose("--city", city, List.copyOf(deployment.cities().keySet()));
        CityConfig servers = deployment.city(cityName);
        List<String> names = servers.nodes().stream().map(NodeConfig::name).toList();
        NodeConfig self = servers.nodes().get(names.indexOf(choose("--node", node, names)));

        Preflight.checkTls(deployment, servers, self);
        Failure.refuseIfAny(StoredConfig.EMPTY.contradictions(deployment));
        Preflight.check(deployment, cityName, self, err());
        Node started = Node.start(deployment, cityName, self);
        try (UntilSignal running = new UntilSignal(started::close)) {
            out().println("ready " + deployment.url(self.http()));
            running.repeat(POLL_UNITS_EVERY, started::requireSameUnits);
        }
        return 0;
    }

    private static String choose(String option, @Nullable String given, List<String> choices) {
        if ((given == null || given.isEmpty()) && choices.size() == 1) {
            return choices.get(0);
        }
        if (given == null || !choices.contains(given)) {
            throw Failure.usage(option + " must be one of " + choices);
        }
        return given;
    }
}
