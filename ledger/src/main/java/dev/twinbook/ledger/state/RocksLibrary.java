package dev.twinbook.ledger.state;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.RocksDB;

/** RocksDB's native code, which it unpacks into a temporary file. */
public final class RocksLibrary {
    private static boolean loaded;

    private RocksLibrary() {}

    /** The file goes at once. RocksDB would remove it at exit, so each killed or halted node would leave 14 MB. */
    public static synchronized void load() {
        if (loaded) {
            return;
        }
        try {
            Path folder = Files.createTempDirectory("twinbook-rocksdb-");
            NativeLibraryLoader.getInstance().loadLibrary(folder.toString());
            RocksDB.loadLibrary();
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
            loaded = true;
        } catch (IOException e) {
            throw new UncheckedIOException("cannot unpack RocksDB's library", e);
        }
    }
}
