package dev.twinbook.app.local;

import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.NodeConfig;
import dev.twinbook.app.node.Node;
import dev.twinbook.app.node.TimedWork;
import dev.twinbook.ledger.state.RocksLibrary;
import dev.twinbook.sandbox.Server;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.json.Json;
import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.flywaydb.core.Flyway;
import org.jspecify.annotations.Nullable;

/** A light sandbox's node. It runs in this process, which spares a second JVM, and shares the sandbox's clock. */
final class EmbeddedNode implements Server {
    private final Path config;
    private final String city;
    private final String name;
    private volatile @Nullable Node node;

    EmbeddedNode(Path config, String city, String name) {
        this.config = config;
        this.city = city;
        this.name = name;
    }

    @Override
    public synchronized void start() {
        if (node == null) {
            Deployment deployment = ConfigFile.read(config);
            NodeConfig self = deployment.city(city).nodes().stream()
                    .filter(each -> each.name().equals(name))
                    .findFirst()
                    .orElseThrow();
            node = Node.start(deployment, city, self);
        }
    }

    /** Loads the slowest of a node's libraries, for which there is time while PostgreSQL starts. */
    static void preload() {
        Flyway.configure();
        Json.write(Schemas.EVENT.getName());
        RocksLibrary.load();
        Vertx.vertx().close();
    }

    Optional<TimedWork> timedWork() {
        return Optional.ofNullable(node).map(Node::timedWork);
    }

    /** It has no process of its own to kill. */
    @Override
    public void kill() {
        end(Node::closeWithoutDrain);
    }

    @Override
    public void stop() {
        end(Node::close);
    }

    private synchronized void end(Consumer<Node> how) {
        Node running = node;
        node = null;
        if (running != null) {
            how.accept(running);
        }
    }

    @Override
    public List<Long> pids() {
        return node == null ? List.of() : List.of(ProcessHandle.current().pid());
    }
}
