package dev.twinbook.replication.cities;

import dev.twinbook.sandbox.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;

/** Copies of a PostgreSQL server's files, as an operator would make them. */
final class Clone {
    private Clone() {}

    /** The server must be stopped. The copy keeps its port, so only one of the two can run. */
    static void files(Path from, Path to) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path path : paths.toList()) {
                Files.copy(path, to.resolve(from.relativize(path)), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }

    /** Starts a copy as a standby that is no longer fed, and promotes it. */
    static Postgres promote(Path folder) throws IOException {
        Files.createFile(folder.resolve("data/standby.signal"));
        Postgres standby = new Postgres(folder);
        standby.start();
        standby.promote();
        return standby;
    }
}
