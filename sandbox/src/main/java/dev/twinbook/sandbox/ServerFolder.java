package dev.twinbook.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** A server's own folder. It keeps the ports and passwords that must last, in files that only their owner reads. */
public final class ServerFolder {
    private static final int SECRET_BYTES = 20;

    private final Path path;

    public ServerFolder(Path path) {
        this.path = path.toAbsolutePath().normalize();
        try {
            Files.createDirectories(
                    this.path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (IOException e) {
            throw new SandboxException("cannot create the folder " + path, e);
        }
    }

    public static ServerFolder temporary(String prefix) {
        try {
            return new ServerFolder(Files.createTempDirectory(prefix));
        } catch (IOException e) {
            throw new SandboxException("cannot create a temporary folder", e);
        }
    }

    public Path path() {
        return path;
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }

    /** The secret of this name, made on first use. */
    public String secret(String name) {
        return read(name).orElseGet(() -> {
            byte[] random = new byte[SECRET_BYTES];
            new SecureRandom().nextBytes(random);
            String secret = HexFormat.of().formatHex(random);
            write(name, secret);
            return secret;
        });
    }

    /** The port of this name: the same as last time, unless another program has taken it since. */
    public int port(String name, int defaultPort) {
        String file = name + ".port";
        Optional<Integer> last = read(file).map(Integer::valueOf);
        if (last.isPresent() && Ports.reserve(last.get())) {
            return last.get();
        }
        int port = Ports.free(last.isPresent() ? Ports.ANY : defaultPort);
        last.ifPresent(busy -> LoggerFactory.getLogger(ServerFolder.class)
                .warn("Port {} of {} is busy, so it moves to {}", busy, path, port));
        write(file, Integer.toString(port));
        return port;
    }

    public Optional<String> read(String name) {
        try {
            return Optional.of(Files.readString(resolve(name)).strip()).filter(text -> !text.isEmpty());
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        } catch (IOException e) {
            throw new SandboxException("cannot read " + resolve(name), e);
        }
    }

    /** Replaces a file in one step. */
    public Path write(String name, String text) {
        try {
            Path draft = Files.createTempFile(path, ".draft", "");
            Files.writeString(draft, text, StandardOpenOption.DSYNC, StandardOpenOption.WRITE);
            return Files.move(draft, resolve(name), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new SandboxException("cannot write " + resolve(name), e);
        }
    }

    /** Removes a file or a whole subfolder, if it is there. */
    public void delete(String name) {
        try (Stream<Path> files = Files.walk(resolve(name))) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        } catch (NoSuchFileException absent) {
            // Nothing to remove.
        } catch (IOException e) {
            throw new SandboxException("cannot remove " + resolve(name), e);
        }
    }

    public void deleteAll() {
        delete("");
    }
}
