package dev.twinbook.sandbox;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** This machine's PostgreSQL and Redis, and the Kafka broker on the class path. */
final class LocalInstallation implements Installation {
    @Override
    public ManagedProcess postgres(ServerFolder folder, String name) {
        return new ChildProcess(folder, name);
    }

    @Override
    public ManagedProcess kafka(ServerFolder folder, String name) {
        return new ChildProcess(folder, name);
    }

    @Override
    public ManagedProcess redis(ServerFolder folder, String name) {
        return new ChildProcess(folder, name);
    }

    @Override
    public List<String> postgresCommand(ServerFolder folder, String program) {
        List<String> command = new ArrayList<>(UnprivilegedUser.prefix(folder));
        Path programs =
                InstalledPrograms.postgresFolder(folder.read("data/PG_VERSION").orElse("none"));
        command.addAll(List.of("env", "LC_ALL=C", programs.resolve(program).toString()));
        return command;
    }

    @Override
    public List<String> kafkaCommand(Path settings, Path readyFile) {
        return InstalledPrograms.java(
                List.of(
                        "-Xms128m",
                        "-Xmx512m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-Dlogback.configurationFile=dev/twinbook/sandbox/broker-logback.xml"),
                KafkaBroker.class.getName(),
                settings.toString(),
                readyFile.toString());
    }

    @Override
    public String redisServer() {
        return InstalledPrograms.redisServer().toString();
    }
}
