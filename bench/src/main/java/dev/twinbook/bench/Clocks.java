package dev.twinbook.bench;

import dev.twinbook.sandbox.Folder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Gives nodes and databases wall clocks of their own, through libfaketime, which looks at a file every second. */
final class Clocks implements AutoCloseable {
    static final String TRUE = "+0";

    private final Path cities;
    private final List<Long> killed = new ArrayList<>();

    Clocks(Path sandbox) {
        this.cities = sandbox.resolve("cities");
    }

    /** Before the part is first started. */
    void install(String city, String part) {
        String machine = System.getProperty("os.arch").replace("amd64", "x86_64");
        Path library = Path.of("/usr/lib", machine + "-linux-gnu", "faketime/libfaketimeMT.so.1");
        Run.require(Files.exists(library), "the package faketime is installed, or --kinds leaves out skew");
        Folder folder = new Folder(cities.resolve(city).resolve(part));
        folder.write(part.replaceFirst("-\\d+", "") + ".env", """
                LD_PRELOAD=%s
                FAKETIME_TIMESTAMP_FILE=%s
                FAKETIME_CACHE_DURATION=1
                FAKETIME_DONT_FAKE_MONOTONIC=1
                FAKETIME_FORCE_MONOTONIC_FIX=0
                NO_FAKE_STAT=1""".formatted(library, offsetFile(city, part)));
        set(city, part, TRUE);
    }

    void set(String city, String part, String offsetSeconds) {
        new Folder(cities.resolve(city))
                .write(offsetFile(city, part).getFileName().toString(), offsetSeconds);
    }

    /** Outside the part's own folder, which may be full. */
    private Path offsetFile(String city, String part) {
        return cities.resolve(city).resolve(part + ".clock");
    }

    /** libfaketime leaves shared memory behind a process that is killed. */
    void noteKilled(List<Long> pids) {
        killed.addAll(pids);
    }

    @Override
    public void close() throws IOException {
        for (long pid : killed) {
            Files.deleteIfExists(Path.of("/dev/shm/faketime_shm_" + pid));
            Files.deleteIfExists(Path.of("/dev/shm/sem.faketime_sem_" + pid));
        }
    }
}
