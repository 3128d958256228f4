package dev.twinbook.app.cli.start;

import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.config.CityConfig;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.NodeConfig;
import dev.twinbook.app.config.StoredConfig;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.schemas.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "config",
        description = "Work with a deployment's configuration.",
        footer = "  twinbook config check twinbook.yaml",
        subcommands = ConfigCommand.Check.class)
final class ConfigCommand {
    @Command(
            name = "check",
            description = "Read a configuration, its variables and its certificates as serve does, and start nothing.",
            footer = {"  twinbook config check twinbook.yaml", "  twinbook config check --connect --city shanghai"})
    static final class Check extends Subcommand {
        @Parameters(arity = "0..1", paramLabel = "FILE", description = "The configuration (default: TWINBOOK_CONFIG).")
        private @Nullable Path file;

        @Option(
                names = "--config",
                paramLabel = "FILE",
                defaultValue = "${env:TWINBOOK_CONFIG}",
                description = "The same, as the other commands take it.")
        private @Nullable Path config;

        @Option(names = "--city", paramLabel = "CITY", description = "Read only this city's certificates and servers.")
        private @Nullable String city;

        @Option(
                names = "--connect",
                description = "Also check each server, and what the books store; exit 3 if a server is down.")
        private boolean connect;

        @Option(names = "--json", description = "Print JSON.")
        private boolean json;

        /** Names alone, so that no secret is printed. */
        record Summary(Map<String, List<String>> cities, List<SetSpec> sets, List<String> warnings) {}

        @Override
        public Integer call() {
            Path path = file == null ? config : file;
            if (path == null) {
                throw Failure.usage("name the configuration's file, or set TWINBOOK_CONFIG");
            }
            Deployment deployment = ConfigFile.read(path);
            Map<String, List<String>> nodes = new LinkedHashMap<>();
            for (String name : city == null ? deployment.cities().keySet() : List.of(city)) {
                CityConfig servers = deployment.city(name);
                servers.nodes().forEach(node -> Preflight.checkTls(deployment, servers, node));
                nodes.put(name, servers.nodes().stream().map(NodeConfig::name).toList());
            }
            Failure.refuseIfAny(StoredConfig.EMPTY.contradictions(deployment));
            List<String> warnings = warnings(deployment);
            if (connect) {
                warnings.addAll(Preflight.reachAll(deployment, nodes.keySet()));
            }
            print(path, new Summary(nodes, deployment.setSpecs(), warnings));
            return 0;
        }

        private void print(Path path, Summary summary) {
            summary.warnings().forEach(warning -> err().println("twinbook: " + warning));
            if (json) {
                out().println(Json.write(summary));
                return;
            }
            out().println(path + " is valid" + (connect ? ", and its servers answer" : ""));
            summary.cities().forEach((name, nodes) -> out().println("city " + name + ": " + String.join(", ", nodes)));
            for (SetSpec set : summary.sets()) {
                String backup = set.backup() == null
                        ? "no backup"
                        : (set.async() ? "async" : "sync") + " backup " + set.backup();
                out().println("Set " + set.name() + ": home " + set.home() + ", " + backup);
            }
        }

        private static List<String> warnings(Deployment deployment) {
            List<String> warnings = new ArrayList<>();
            for (SetSpec set : deployment.setSpecs()) {
                if (set.backup() == null && deployment.cities().size() > 1) {
                    warnings.add("the Set " + set.name() + " has no backup, so it stops with its city");
                } else if (set.backup() != null && !set.async() && deployment.witness() == null) {
                    warnings.add("without a witness, the Set " + set.name() + " waits while either city is down");
                }
            }
            return warnings;
        }
    }
}
