package dev.twinbook.runtime.job;

import dev.twinbook.runtime.UnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A folder that lasts as long as one job. */
public final class TempFolder implements AutoCloseable {
    private final Path folder;

    public TempFolder(Path parent) {
        try {
            folder = Files.createTempDirectory(Files.createDirectories(parent), "job");
        } catch (IOException e) {
            throw new UnavailableException("cannot make a folder in " + parent + ": " + e, e);
        }
    }

    public Path resolve(String name) {
        return folder.resolve(name);
    }

    /** Removes a folder with all that is in it, if it exists. */
    public static void remove(Path folder) {
        FileUtils.deleteQuietly(folder.toFile());
    }

    @Override
    public void close() {
        remove(folder);
    }
}
