package dev.twinbook.finance.table;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that can be read more than once.
 *
 * @param file where they lie as they are, unless they are packed
 */
record FileSource(String name, @Nullable Path file, IOSupplier<InputStream> bytes) {

    boolean isGzip() throws IOException {
        return startsWith(0x1f, 0x8b);
    }

    boolean isZip() throws IOException {
        return startsWith('P', 'K', 3, 4) || startsWith('P', 'K', 5, 6);
    }

    boolean startsWith(int... magic) throws IOException {
        try (InputStream in = bytes.get()) {
            for (int expected : magic) {
                if (in.read() != expected) {
                    return false;
                }
            }
            return true;
        }
    }
}
