package dev.twinbook.chaos;

import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;

/**
 * Gives a node a wall clock of its own, through a small preloaded library, since the product has no setting for that.
 * libfaketime is no good here: under it, a JVM's timed waits end at once.
 */
record NodeClocks(Path sandbox) {
    private static final String SOURCE = "wall-clock.c";

    /** Before the node is first started. */
    void install(String city, String node) throws IOException, InterruptedException {
        Path library = sandbox.resolve("wall-clock.so");
        if (!Files.exists(library)) {
            Path source = sandbox.resolve(SOURCE);
            try (InputStream text = Objects.requireNonNull(NodeClocks.class.getResourceAsStream(SOURCE))) {
                Files.copy(text, source);
            }
            TwoCitySetup.run(new ProcessBuilder(
                    "cc", "-shared", "-fPIC", "-O2", "-o", library.toString(), source.toString(), "-ldl"));
        }
        folder(city, node).write("node.env", "LD_PRELOAD=" + library + "\nWALL_CLOCK_OFFSET=" + offsetFile(city, node));
        set(city, node, 0);
    }

    /** In place, because the node has the file mapped. */
    void set(String city, String node, long offsetSeconds) throws IOException {
        ByteBuffer offset =
                ByteBuffer.allocate(Long.BYTES).order(ByteOrder.nativeOrder()).putLong(offsetSeconds);
        Files.write(offsetFile(city, node), offset.array(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    private Path offsetFile(String city, String node) {
        return folder(city, node).resolve("node.clock");
    }

    private ServerFolder folder(String city, String node) {
        return new ServerFolder(sandbox.resolve("cities").resolve(city).resolve(node));
    }
}
