package dev.twinbook.sandbox;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** A lone Kafka broker in a JVM of its own. It takes SASL/PLAIN, and creates no topic unasked. */
public final class Kafka implements Server {
    private static final String USERNAME = "twinbook";
    private static final String READY_FILE = "ready";
    private static final String LOGIN =
            "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\"";

    private final ServerFolder folder;
    private final Installation installation;
    private final ManagedProcess broker;
    private final int port;
    private final int controllerPort;
    private final String password;
    private final Map<String, String> overrides;

    public Kafka(Path folder) {
        this(folder, Ports.ANY);
    }

    public Kafka(Path folder, int defaultPort) {
        this(folder, defaultPort, Map.of());
    }

    /** @param overrides of the broker's settings */
    public Kafka(Path folder, int defaultPort, Map<String, String> overrides) {
        this(folder, defaultPort, overrides, Installation.LOCAL);
    }

    Kafka(Path folder, int defaultPort, Map<String, String> overrides, Installation installation) {
        this.overrides = overrides;
        this.installation = installation;
        this.folder = new ServerFolder(folder);
        this.broker = installation.kafka(this.folder, "kafka");
        this.port = this.folder.port("broker", defaultPort);
        this.controllerPort = this.folder.port("controller", Ports.ANY);
        this.password = this.folder.secret("password");
    }

    public String bootstrap() {
        return Ports.LOOPBACK + ":" + port;
    }

    public String username() {
        return USERNAME;
    }

    public String password() {
        return password;
    }

    /** What any Kafka client needs to connect. */
    public Map<String, String> clientProperties() {
        return Map.of(
                "bootstrap.servers",
                bootstrap(),
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                LOGIN.formatted(USERNAME, password) + ";");
    }

    @Override
    public synchronized void start() {
        if (broker.isRunning()) {
            return;
        }
        folder.delete(READY_FILE);
        broker.start(
                installation.kafkaCommand(folder.write("broker.properties", settings()), folder.resolve(READY_FILE)));
        broker.awaitReady(() -> Files.exists(folder.resolve(READY_FILE)));
    }

    @Override
    public void kill() {
        broker.kill();
    }

    @Override
    public void stop() {
        broker.stop("TERM");
    }

    @Override
    public List<Long> pids() {
        return broker.pids();
    }

    private String settings() {
        String controller = Ports.LOOPBACK + ":" + controllerPort;
        String login = LOGIN.formatted(USERNAME, password) + " user_%s=\"%s\";".formatted(USERNAME, password);
        Properties settings = new Properties();
        settings.put("listeners", "CLIENT://" + bootstrap() + ",CONTROLLER://" + controller);
        settings.put("advertised.listeners", "CLIENT://" + bootstrap());
        settings.put("controller.quorum.voters", "1@" + controller);
        settings.put("listener.name.client.plain.sasl.jaas.config", login);
        settings.put("listener.name.controller.plain.sasl.jaas.config", login);
        settings.put("log.dirs", folder.resolve("data").toString());
        try (var fixed = Kafka.class.getResourceAsStream("broker.properties")) {
            settings.load(fixed);
            settings.putAll(overrides);
            StringWriter text = new StringWriter();
            settings.store(text, null);
            return text.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
