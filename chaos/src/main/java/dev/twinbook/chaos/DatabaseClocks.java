package dev.twinbook.chaos;

import dev.twinbook.bench.BenchRun;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives a city's PostgreSQL a wall clock of its own, through libfaketime, which reads a file every second.
 */
final class DatabaseClocks implements AutoCloseable {
    static final String TRUE = "+0";

    /** Outside PostgreSQL's folder, which may be full. */
    private static final String OFFSET_FILE = "postgres.clock";

    private final Path cities;
    private final List<Long> processes = new ArrayList<>();

    DatabaseClocks(Path sandbox) {
        this.cities = sandbox.resolve("cities");
    }

    /** Before the city is first started. */
    void install(String city) {
        String machine = System.getProperty("os.arch").replace("amd64", "x86_64");
        Path library = Path.of("/usr/lib", machine + "-linux-gnu", "faketime/libfaketime.so.1");
        BenchRun.require(Files.exists(library), "the package faketime is installed, or --kinds leaves out skew");
        new ServerFolder(cities.resolve(city).resolve("postgres")).write("postgres.env", """
                LD_PRELOAD=%s
                FAKETIME_TIMESTAMP_FILE=%s
                FAKETIME_CACHE_DURATION=1
                FAKETIME_DONT_FAKE_MONOTONIC=1
                NO_FAKE_STAT=1""".formatted(
                        library, cities.resolve(city).resolve(OFFSET_FILE)));
        set(city, TRUE);
    }

    void set(String city, String offsetSeconds) {
        new ServerFolder(cities.resolve(city)).write(OFFSET_FILE, offsetSeconds);
    }

    /** libfaketime leaves shared memory behind each server. */
    void cleanUpAfter(List<Long> pids) {
        processes.addAll(pids);
    }

    @Override
    public void close() throws IOException {
        for (long pid : processes) {
            Files.deleteIfExists(Path.of("/dev/shm/faketime_shm_" + pid));
            Files.deleteIfExists(Path.of("/dev/shm/sem.faketime_sem_" + pid));
        }
    }
}
