package dev.twinbook.chaos;

import dev.twinbook.bench.BenchRun;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Keeps the data of a sandbox's parts each on a tmpfs, which is made full by shrinking it to what it holds. */
final class Volumes implements AutoCloseable {
    private static final String ROOMY = "size=3g";
    private static final int TRIES = 100;

    private final Path cities;
    private final List<Path> mounted = new ArrayList<>();

    Volumes(Path sandbox) {
        this.cities = sandbox.resolve("cities");
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** Before the part is first started. */
    void mount(String city, String part) throws IOException, InterruptedException {
        Path volume = new ServerFolder(volume(city, part)).path();
        TwoCitySetup.run(
                new ProcessBuilder("mount", "-t", "tmpfs", "-o", ROOMY + ",mode=700", "tmpfs", volume.toString()));
        mounted.add(volume);
    }

    void fill(String city, String part) throws IOException, InterruptedException {
        FileStore store = Files.getFileStore(volume(city, part));
        // It cannot shrink below what was written since it was measured. A size of 0 would mean no limit.
        for (int tries = 0; tries < TRIES; tries++) {
            long used = Math.max(1, store.getTotalSpace() - store.getUnallocatedSpace());
            if (resize(city, part, "size=" + used).start().waitFor() == 0) {
                return;
            }
        }
        BenchRun.require(false, "the volume of " + city + " " + part + " shrinks");
    }

    void free(String city, String part) throws IOException, InterruptedException {
        TwoCitySetup.run(resize(city, part, ROOMY));
    }

    private ProcessBuilder resize(String city, String part, String size) {
        return new ProcessBuilder(
                "mount", "-o", "remount," + size, volume(city, part).toString());
    }

    /** PostgreSQL's data folder comes about by a rename, so it cannot be a mount point itself. */
    private Path volume(String city, String part) {
        Path folder = cities.resolve(city).resolve(part);
        return switch (part) {
            case "postgres" -> folder;
            case "kafka" -> folder.resolve("data");
            default -> folder.resolve("state");
        };
    }

    @Override
    public synchronized void close() {
        try {
            for (Path volume : mounted) {
                TwoCitySetup.run(new ProcessBuilder("umount", "--lazy", volume.toString()));
            }
            mounted.clear();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("cannot unmount all of " + mounted, e);
        }
    }
}
