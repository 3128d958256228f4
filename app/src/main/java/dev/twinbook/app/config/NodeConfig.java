package dev.twinbook.app.config;

import java.nio.file.Path;

/** One process of a city: where it takes payments and administration, and the folder of its derived state. */
public record NodeConfig(
        @Default("node-1") String name,
        @Default("127.0.0.1:7400") Address http,
        @Default("127.0.0.1:7401") Address admin,
        Path state) {
    public NodeConfig {
        Deployment.checkName("name", name);
        BadKey.unless(!http.equals(admin), "admin", "must be another address than http");
    }
}
