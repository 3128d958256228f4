package dev.twinbook.app.local;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.config.Address;
import dev.twinbook.app.config.SetConfig;
import dev.twinbook.app.config.StoredConfig;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.sandbox.DatabaseAddress;
import dev.twinbook.sandbox.Postgres;
import dev.twinbook.sandbox.ServerFolder;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes the configuration that a sandbox's nodes are served with, in the form that any deployment uses. */
record SandboxConfig(
        ServerFolder folder,
        String token,
        String nodeSecret,
        SandboxLayout layout,
        List<LocalCity> cities,
        @Nullable Postgres witness,
        SandboxNetwork network,
        LocalBank bank) {
    /** @param stored its Sets come first, so that restored and added Sets are described as they are */
    String text(StoredConfig stored) {
        ObjectMapper json = new ObjectMapper();
        ObjectNode root = json.createObjectNode();
        ObjectNode owner =
                root.putArray("tokens").addObject().put("name", "sandbox").put("secret", token);
        owner.putArray("scopes").add("read").add("write").add("admin");
        root.putObject("notifications")
                .putArray("allowed_networks")
                .add("127.0.0.0/8")
                .add("::1");
        root.put("node_secret", nodeSecret);
        if (witness != null) {
            describe(witness.database(), root.putObject(Sandbox.WITNESS));
        }
        bank.configure(root);
        ArrayNode sets = root.putArray("sets");
        Set<String> names = Set.copyOf(layout.cities());
        for (SetSpec set : stored.setsWith(
                layout.allSets().stream().map(own -> own.spec(names)).toList())) {
            ObjectNode described = sets.addObject().put("name", set.name()).put("home", set.home());
            if (names.size() > 1) {
                described.put("backup", Objects.requireNonNullElse(set.backup(), SetConfig.NO_BACKUP));
            }
            if (set.async()) {
                described.put("async", true);
            }
        }
        ObjectNode described = root.putObject("cities");
        cities.forEach(city -> describe(city, described.putObject(city.name)));

        DumperOptions style = new DumperOptions();
        style.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        return "# 'twinbook up' writes this file anew at each start.\n"
                + new Yaml(style).dump(json.convertValue(root, Object.class));
    }

    private static void describe(DatabaseAddress database, ObjectNode out) {
        out.put("url", database.jdbcUrl().substring("jdbc:".length()))
                .put("user", database.user())
                .put("password", database.password());
    }

    private String route(LocalCity from, String site, Postgres postgres) {
        DatabaseAddress database = postgres.database();
        return "postgresql://" + network.route(from.name, site, "postgres", database.port()) + "/" + database.name();
    }

    private List<LocalCity> othersThan(LocalCity city) {
        return cities.stream().filter(other -> !other.equals(city)).toList();
    }

    private void describe(LocalCity city, ObjectNode out) {
        describe(city.postgres.database(), out.putObject("postgres"));
        if (witness != null) {
            ObjectNode routes = out.putObject("routes").put(Sandbox.WITNESS, route(city, Sandbox.WITNESS, witness));
            othersThan(city).forEach(other -> routes.put(other.name, route(city, other.name, other.postgres)));
        }
        city.describeKafkaAndRedis(out);
        ArrayNode nodes = out.putArray("nodes");
        for (LocalNode node : city.nodes) {
            ObjectNode described = nodes.addObject()
                    .put("name", node.name)
                    .put("http", node.http.toString())
                    .put("admin", node.admin.toString())
                    .put("lane", node.lane.toString())
                    .put("state", folder.path().relativize(node.state).toString());
            for (LocalCity other : othersThan(city)) {
                Address address = network.route(other.name, city.name, node.name, node.lane.port());
                described.withObjectProperty("lane_from").put(other.name, address.toString());
            }
        }
    }
}
