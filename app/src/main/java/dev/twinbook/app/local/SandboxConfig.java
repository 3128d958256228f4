package dev.twinbook.app.local;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.config.SetConfig;
import dev.twinbook.sandbox.Database;
import java.nio.file.Path;
import java.util.List;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes the configuration that a sandbox's nodes are served with, in the form that any deployment uses. */
final class SandboxConfig {
    private SandboxConfig() {}

    static String text(Path folder, String token, Layout layout, List<LocalCity> cities) {
        ObjectMapper json = new ObjectMapper();
        ObjectNode root = json.createObjectNode();
        ObjectNode owner =
                root.putArray("tokens").addObject().put("name", "sandbox").put("secret", token);
        owner.putArray("scopes").add("read").add("write").add("admin");
        root.putObject("notifications")
                .putArray("allowed_networks")
                .add("127.0.0.0/8")
                .add("::1");
        ArrayNode sets = root.putArray("sets");
        for (SetConfig set : layout.allSets()) {
            ObjectNode described = sets.addObject().put("name", set.name()).put("home", set.home());
            if (set.backup() != null) {
                described.put("backup", set.backup());
            }
        }
        ObjectNode described = root.putObject("cities");
        cities.forEach(city -> describe(folder, city, described.putObject(city.name)));

        DumperOptions style = new DumperOptions();
        style.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        return "# 'twinbook up' writes this file anew at each start.\n"
                + new Yaml(style).dump(json.convertValue(root, Object.class));
    }

    private static void describe(Path folder, LocalCity city, ObjectNode out) {
        Database database = city.postgres.database();
        out.putObject("postgres")
                .put("url", database.jdbcUrl().substring("jdbc:".length()))
                .put("user", database.user())
                .put("password", database.password());
        out.putObject("kafka")
                .put("bootstrap", city.kafka.bootstrap())
                .put("username", city.kafka.username())
                .put("password", city.kafka.password());
        ObjectNode redis = out.putObject("redis");
        city.redis.sentinels().forEach(redis.putArray("sentinels")::add);
        redis.put("master", city.redis.masterName()).put("password", city.redis.password());
        ArrayNode nodes = out.putArray("nodes");
        for (LocalNode node : city.nodes) {
            nodes.addObject()
                    .put("name", node.name)
                    .put("http", node.http.toString())
                    .put("admin", node.admin.toString())
                    .put("state", folder.relativize(node.state).toString());
        }
    }
}
