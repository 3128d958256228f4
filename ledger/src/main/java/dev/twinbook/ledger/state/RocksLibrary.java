package dev.twinbook.ledger.state;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.RocksDB;

/** RocksDB's native code, which it unpacks into a temporary file. */
final class RocksLibrary {
    private RocksLibrary() {}

    /** The file goes at once. RocksDB would remove it at exit, so each killed or halted node would leave 14 MB. */
    static void load() {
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
        } catch (IOException e) {
            throw new UncheckedIOException("cannot unpack RocksDB's library", e);
        }
    }
}
