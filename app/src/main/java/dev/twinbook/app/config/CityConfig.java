package dev.twinbook.app.config;

import java.util.List;

/** A city's servers and nodes. */
public record CityConfig(PostgresConfig postgres, KafkaConfig kafka, RedisConfig redis, List<NodeConfig> nodes) {
    public CityConfig {
        BadKey.unless(!nodes.isEmpty(), "nodes", "must list at least one node");
        Deployment.checkDistinct("nodes", "name", nodes, NodeConfig::name);
    }
}
