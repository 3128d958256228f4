package dev.twinbook.app.local;

import dev.twinbook.app.Failure;
import dev.twinbook.app.config.ConfigFile;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Adds the user's own settings to a sandbox's configuration. It works on YAML's nodes, so that values keep their spelling. */
final class SandboxSettings {
    private static final String FILE = "settings.yaml";
    private static final Set<String> OWN_KEYS = Set.of("cities", "sets", "witness");

    private SandboxSettings() {}

    static String addTo(String generated, Path folder) {
        Path file = folder.resolve(FILE);
        Node settings = Files.exists(file) ? ConfigFile.parse(file) : null;
        if (settings == null) {
            return generated;
        }
        if (!(settings instanceof MappingNode keys)) {
            throw Failure.usage(file + " must hold keys and their values");
        }
        keys.getValue().stream()
                .map(SandboxSettings::key)
                .filter(OWN_KEYS::contains)
                .findFirst()
                .ifPresent(key -> {
                    throw Failure.usage(file + ": " + key + " is the sandbox's own; use the options of up");
                });
        Node merged = merge(new Yaml().compose(new StringReader(generated)), settings);
        ConfigFile.check(merged, file);
        StringWriter text =
                new StringWriter().append("# 'twinbook up' writes this file anew at each start; edit " + FILE + ".\n");
        new Yaml().serialize(merged, text);
        return text.toString();
    }

    /** Keys are merged, lists are joined, and a single value is replaced. A key that the user repeats stays repeated. */
    private static Node merge(Node ours, Node theirs) {
        if (ours instanceof SequenceNode first && theirs instanceof SequenceNode second) {
            second.getValue().addAll(first.getValue());
        } else if (ours instanceof MappingNode first && theirs instanceof MappingNode second) {
            for (NodeTuple own : first.getValue()) {
                second.getValue().stream()
                        .filter(given -> key(given).equals(key(own)))
                        .findFirst()
                        .ifPresentOrElse(
                                given -> merge(own.getValueNode(), given.getValueNode()),
                                () -> second.getValue().add(own));
            }
        }
        return theirs;
    }

    private static String key(NodeTuple entry) {
        return entry.getKeyNode() instanceof ScalarNode name ? name.getValue() : "";
    }
}
