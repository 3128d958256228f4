package dev.twinbook.app.config;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One process of a city: where it takes payments and administration, and the folder of its derived state.
 *
 * @param lane where other nodes send it commands; by default, any free port of the http address
 * @param laneFrom by another city's name: the address at which that city reaches the lane, if it is another
 */
public record NodeConfig(
        @Default("node-1") String name,
        @Default("127.0.0.1:7400") Address http,
        @Default("127.0.0.1:7401") Address admin,
        @Nullable Address lane,
        Map<String, Address> laneFrom,
        Path state) {
    public NodeConfig {
        Deployment.checkName("name", name);
        BadKey.unless(!http.equals(admin), "admin", "must be another address than http");
    }

    /** The folder of a Set's writer. */
    public Path stateOf(String set) {
        return state.resolve("sets").resolve(set);
    }
}
