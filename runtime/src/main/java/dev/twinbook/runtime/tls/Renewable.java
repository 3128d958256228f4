package dev.twinbook.runtime.tls;

import dev.twinbook.runtime.time.MonotonicTime;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What certificate files hold, read again when they change. Files that cannot be used leave the last good value. */
public final class Renewable<T> implements Supplier<T> {
    private static final Logger LOG = LoggerFactory.getLogger(Renewable.class);
    private static final Duration LOOK_EVERY = Duration.ofSeconds(1);

    private final List<Path> files;
    private final Supplier<T> reader;
    private List<ByteBuffer> contents;
    private MonotonicTime lookedAt = MonotonicTime.now();
    private T value;

    /** @param reader is called at once. It throws if the files cannot be used, and names the one at fault */
    public Renewable(List<Path> files, Supplier<T> reader) {
        this.files = files;
        this.reader = reader;
        contents = contents();
        value = reader.get();
    }

    /** The same object until the files change. */
    @Override
    public synchronized T get() {
        if (lookedAt.isOlderThan(LOOK_EVERY)) {
            lookedAt = MonotonicTime.now();
            List<ByteBuffer> now = contents();
            if (!now.equals(contents)) {
                contents = now;
                renew();
            }
        }
        return value;
    }

    private void renew() {
        try {
            value = reader.get();
            LOG.info("TLS: the renewed {} is in use", files.get(0));
        } catch (RuntimeException e) {
            LOG.warn("TLS: the earlier {} stays in use, since {}", files.get(0), e.getMessage());
        }
    }

    /** Not their times, which a copy or a swapped link may keep. */
    private List<ByteBuffer> contents() {
        return files.stream().map(Renewable::content).toList();
    }

    private static ByteBuffer content(Path file) {
        try {
            return ByteBuffer.wrap(Files.readAllBytes(file));
        } catch (IOException theReaderSaysWhy) {
            return ByteBuffer.allocate(0);
        }
    }
}
