package dev.twinbook.app.config;

import dev.twinbook.runtime.database.PostgresSettings;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A city's servers and nodes.
 *
 * @param kafka null for a city without one: it publishes no events, and takes commands only over HTTP
 * @param redis null for a city without one: its cached reads go to the writers
 * @param routes by another city's name, or {@code witness}: the URL at which this city reaches that PostgreSQL
 */
public record CityConfig(
        PostgresConfig postgres,
        @Nullable KafkaConfig kafka,
        @Nullable RedisConfig redis,
        List<NodeConfig> nodes,
        Map<String, String> routes) {
    public CityConfig {
        BadKey.unless(!nodes.isEmpty(), "nodes", "must list at least one node");
        Deployment.checkDistinct("nodes", "name", nodes, NodeConfig::name);
    }

    PostgresSettings reach(String site, PostgresConfig far) {
        return new PostgresConfig(routes.getOrDefault(site, far.url()), null, far.user(), far.password(), far.tls())
                .settings();
    }
}
