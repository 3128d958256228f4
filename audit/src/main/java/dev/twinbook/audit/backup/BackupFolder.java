package dev.twinbook.audit.backup;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.log.Hash;
import dev.twinbook.schemas.Sha256;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A backup's files. Each is written whole or not at all, is durable on return, and only its owner can read it. */
final class BackupFolder {
    private static final String LOGS = "log";
    private static final String LOCK = "lock";

    /**
     * Exists from the start of the first backup until its end, so that an interrupted backup is not mistaken for a lost
     * manifest.
     */
    private static final String UNFINISHED = "unfinished";

    private static final String DRAFT = ".draft";
    private static final Pattern OWN_NAME = Pattern.compile("log/[\\w-]+/\\d+-\\d+\\.zst|schemas/[0-9a-f]{16}\\.avsc");

    final Path path;

    BackupFolder(Path path) {
        this.path = path;
    }

    static String segmentName(String set, long firstSeq, long lastSeq) {
        return String.format(Locale.ROOT, "%s/%s/%015d-%015d.zst", LOGS, set, firstSeq, lastSeq);
    }

    static String schemaName(String fingerprint) {
        return "schemas/" + fingerprint + ".avsc";
    }

    static String sha256(byte[] bytes) {
        return Hash.of(Sha256.of(bytes)).hex();
    }

    /** Empty if no backup has been finished here. */
    Optional<Manifest> manifest() throws IOException {
        try {
            return Optional.of(Manifest.decode(Files.readAllBytes(path.resolve(Manifest.FILE)), path));
        } catch (NoSuchFileException e) {
            if (Files.exists(path.resolve(LOGS)) && !isUnfinished()) {
                throw BackupException.damaged(path, Manifest.FILE + " is missing");
            }
            return Optional.empty();
        }
    }

    boolean isUnfinished() {
        return Files.exists(path.resolve(UNFINISHED));
    }

    /** Keeps other backups out until the channel is closed. */
    FileChannel lock() throws IOException {
        Files.createDirectories(path, mode("rwx------"));
        FileChannel file = FileChannel.open(path.resolve(LOCK), Set.of(CREATE, WRITE), mode("rw-------"));
        try {
            if (file.tryLock() != null) {
                return file;
            }
        } catch (OverlappingFileLockException heldInThisProcess) {
            // This process holds the lock, which counts like another process holding it.
        }
        file.close();
        throw BackupException.refused("another backup is being written to " + path);
    }

    void beginFirst() throws IOException {
        replace(path.resolve(UNFINISHED), new byte[0]);
    }

    Manifest.Stored write(String name, byte[] bytes) throws IOException {
        replace(resolve(name), bytes);
        return new Manifest.Stored(name, bytes.length, sha256(bytes));
    }

    /** @throws BackupException naming the file, unless it is as it was written */
    byte[] read(Manifest.Stored file) throws IOException {
        Optional<byte[]> bytes = readIfIntact(file);
        return bytes.orElseThrow(() -> BackupException.damaged(path, describe(file)));
    }

    /** Empty if the file is as it was written. */
    Optional<String> problemOf(Manifest.Stored file) throws IOException {
        return readIfIntact(file).isPresent() ? Optional.empty() : Optional.of(describe(file));
    }

    private Optional<byte[]> readIfIntact(Manifest.Stored file) throws IOException {
        Path at = resolve(file.name());
        return Files.isRegularFile(at) && Files.size(at) == file.bytes()
                ? Optional.of(Files.readAllBytes(at))
                        .filter(bytes -> sha256(bytes).equals(file.sha256()))
                : Optional.empty();
    }

    private String describe(Manifest.Stored file) {
        return file.name() + (Files.exists(resolve(file.name())) ? " does not match its hash" : " is missing");
    }

    /** Makes this the backup, and removes what runs that were cut short have left. */
    void commit(Manifest manifest) throws IOException {
        replace(path.resolve(Manifest.FILE), manifest.encode());
        Files.deleteIfExists(path.resolve(UNFINISHED));
        Set<String> listed =
                manifest.files().stream().map(Manifest.Stored::name).collect(Collectors.toSet());
        try (Stream<Path> files = Files.walk(path.resolve(LOGS))) {
            for (Path file : files.toList()) {
                String name = path.relativize(file).toString();
                if (OWN_NAME.matcher(name.replace(DRAFT, "")).matches() && !listed.contains(name)) {
                    Files.delete(file);
                }
            }
        }
    }

    /** Names come from a manifest or from a node, and must not lead out of the folder. */
    private Path resolve(String name) {
        if (!OWN_NAME.matcher(name).matches()) {
            throw BackupException.damaged(path, "no backup has a file named " + name);
        }
        return path.resolve(name);
    }

    private void replace(Path file, byte[] bytes) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + DRAFT);
        Path parent = requireNonNull(file.getParent());
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent, mode("rwx------"));
            sync(requireNonNull(parent.getParent()));
            sync(path);
        }
        Files.deleteIfExists(draft);
        try (FileChannel out = FileChannel.open(draft, Set.of(CREATE_NEW, WRITE), mode("rw-------"))) {
            for (ByteBuffer left = ByteBuffer.wrap(bytes); left.hasRemaining(); ) {
                out.write(left);
            }
            out.force(true);
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        sync(parent);
    }

    private static void sync(Path folder) throws IOException {
        try (FileChannel entries = FileChannel.open(folder, READ)) {
            entries.force(true);
        }
    }

    private static FileAttribute<?> mode(String permissions) {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions));
    }
}
