package dev.twinbook.sandbox;

import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.common.utils.AppInfoParser;

/** The servers' official images, for tests. Testcontainers is on the class path only with the containers profile. */
final class ContainerImages implements Installation {
    private static final String START_KAFKA = """
            set -e
            export LOG_DIR="$(dirname "$0")/logs" KAFKA_HEAP_OPTS=-Xmx512m
            /opt/kafka/bin/kafka-storage.sh format --ignore-formatted --cluster-id dHdpbmJvb2stdGVzdGluZw --config "$0"
            exec /opt/kafka/bin/kafka-server-start.sh "$0" > >(while IFS= read -r line; do
              echo "$line"
              case "$line" in *"Kafka Server started"*) touch "$1" ;; esac
            done)
            """;

    @Override
    public ManagedProcess postgres(ServerFolder folder, String name) {
        return new Container("postgres:15", folder, name);
    }

    @Override
    public ManagedProcess kafka(ServerFolder folder, String name) {
        return new Container("apache/kafka:" + AppInfoParser.getVersion(), folder, name);
    }

    @Override
    public ManagedProcess redis(ServerFolder folder, String name) {
        return new Container("redis:7.2", folder, name);
    }

    @Override
    public List<String> postgresCommand(ServerFolder folder, String program) {
        return List.of("env", "LC_ALL=C", program);
    }

    @Override
    public List<String> kafkaCommand(Path settings, Path readyFile) {
        return List.of("bash", "-c", START_KAFKA, settings.toString(), readyFile.toString());
    }

    @Override
    public String redisServer() {
        return "redis-server";
    }
}
