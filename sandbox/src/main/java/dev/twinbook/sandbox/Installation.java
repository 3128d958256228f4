package dev.twinbook.sandbox;

import java.nio.file.Path;
import java.util.List;

/** Where the servers' programs come from. Their settings, ports and folders are the same either way. */
interface Installation {
    Installation LOCAL = new LocalInstallation();

    ManagedProcess postgres(ServerFolder folder, String name);

    ManagedProcess kafka(ServerFolder folder, String name);

    ManagedProcess redis(ServerFolder folder, String name);

    /** Runs one of PostgreSQL's programs, whose arguments may follow. */
    List<String> postgresCommand(ServerFolder folder, String program);

    /** Formats the broker's storage if it is new, runs the broker, and creates the file once it answers. */
    List<String> kafkaCommand(Path settings, Path readyFile);

    String redisServer();
}
