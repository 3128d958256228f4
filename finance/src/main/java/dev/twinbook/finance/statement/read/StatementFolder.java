package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.table.ArchiveMembers;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.SystemFiles;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.schemas.Sha256;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** The statements in a folder, in an archive or in one file. They are read only on demand, and until it is closed. */
public final class StatementFolder implements Closeable {
    private static final int MAX_FILES = 10_000;
    private static final int MAX_DEPTH = 8;

    /** @param maxUnpackedBytes of each archive */
    public record Reading(
            StatementProfile profile,
            Currencies currencies,
            @Nullable String defaultCurrency,
            long maxUnpackedBytes) {}

    /**
     * @param name within the folder
     * @param sha256 of its bytes; null for a pipe, which can be read only once, and for a file that cannot be opened
     * @param statement throws a {@link BadFileException} that names the file
     */
    public record Item(String name, @Nullable String sha256, Supplier<Statement> statement) {}

    private final Reading reading;
    private final List<Item> items = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final List<ArchiveMembers> archives = new ArrayList<>();
    private boolean isFolder;

    public StatementFolder(Reading reading) {
        this.reading = reading;
    }

    public StatementProfile profile() {
        return reading.profile();
    }

    public List<Item> items() {
        return items;
    }

    /** What was passed over. */
    public List<String> notes() {
        return notes;
    }

    /** Whether it is one statement that the user named, perhaps packed. */
    public boolean isSingle() {
        return !isFolder && items.size() == 1;
    }

    /**
     * Adds a folder's files, with those of its subfolders.
     *
     * @param profileFile is no statement, should it lie there
     * @throws BadFileException if the folder is over a limit
     */
    public void addFolder(Path folder, @Nullable Path profileFile) throws IOException {
        isFolder = true;
        List<Path> files = new ArrayList<>();
        collect(folder, 0, files);
        for (Path file : files) {
            if (profileFile == null || !Files.exists(file) || !Files.isSameFile(file, profileFile)) {
                addFile(file, folder.relativize(file).toString(), file.toString());
            }
        }
    }

    private static void collect(Path folder, int depth, List<Path> files) throws IOException {
        if (depth > MAX_DEPTH) {
            throw new BadFileException("folders are nested more than " + MAX_DEPTH + " deep").in(folder.toString());
        }
        try (Stream<Path> listed = Files.list(folder)) {
            for (Path each : listed.filter(path -> !SystemFiles.includes(String.valueOf(path.getFileName())))
                    .limit(MAX_FILES + 1)
                    .sorted()
                    .toList()) {
                if (Files.isDirectory(each)) {
                    collect(each, depth + 1, files);
                } else if (Files.isRegularFile(each) || !Files.exists(each)) {
                    // A broken link is named as unreadable. A pipe is left out, since reading it could wait for ever.
                    files.add(each);
                }
                if (files.size() > MAX_FILES) {
                    throw new BadFileException("a run takes at most " + MAX_FILES + " files; move the old ones away")
                            .in(folder.toString());
                }
            }
        }
    }

    /** @param shown what messages call it */
    public void addFile(Path file, String name, String shown) {
        try {
            if (!Files.isRegularFile(file)) {
                items.add(item(name, shown, null, () -> read(file, shown)));
            } else if (reading.profile().member() != null || !addMembers(file, name, shown)) {
                items.add(item(name, shown, sha256(file), () -> read(file, shown)));
            }
        } catch (IOException | BadFileException e) {
            items.add(item(name, shown, null, () -> {
                throw e;
            }));
        }
    }

    /** @return false unless it is an archive with several statements */
    private boolean addMembers(Path file, String name, String shown) throws IOException {
        ArchiveMembers archive = new ArchiveMembers(reading.maxUnpackedBytes());
        archives.add(archive);
        List<ArchiveMembers.Member> members;
        try {
            members = archive.list(file);
        } catch (BadFileException e) {
            throw e.in(shown);
        }
        Map<ArchiveMembers.Member, String> statements = new LinkedHashMap<>();
        for (ArchiveMembers.Member member : members.size() > 1 ? members : List.<ArchiveMembers.Member>of()) {
            try {
                statements.put(member, member.unpacked(copy -> {
                    StatementFile.recognise(copy, reading);
                    return sha256(copy);
                }));
            } catch (BadFileException noStatement) {
                // Reading it gives the cause again, unless it is passed over.
            }
        }
        if (statements.size() <= 1) {
            archives.remove(archives.size() - 1).close();
            return false;
        }
        for (ArchiveMembers.Member member : members) {
            String memberName = name + "/" + member.path();
            String memberShown = shown + ", member " + member.path();
            if (statements.containsKey(member) || looksLikeStatement(member, statements.keySet())) {
                items.add(item(memberName, memberShown, statements.get(member), () -> read(member, memberShown)));
            } else {
                notes.add("not read as a statement: " + memberName);
            }
        }
        return true;
    }

    /** Tells a damaged statement from a read-me, and from the summary that comes with one statement. */
    private static boolean looksLikeStatement(ArchiveMembers.Member member, Set<ArchiveMembers.Member> statements) {
        List<String> beside = statements.stream()
                .map(ArchiveMembers.Member::path)
                .filter(path -> archiveOf(path).equals(archiveOf(member.path())))
                .toList();
        return beside.size() > 1
                && beside.stream().anyMatch(path -> extension(path).equals(extension(member.path())));
    }

    private static String archiveOf(String path) {
        return path.substring(0, path.lastIndexOf('!') + 1);
    }

    private static String extension(String path) {
        return path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }

    private Statement read(ArchiveMembers.Member member, String shown) throws IOException {
        try {
            return member.unpacked(copy -> read(copy, shown));
        } catch (BadFileException e) {
            throw e.in(shown);
        }
    }

    private Statement read(Path file, String shown) throws IOException {
        try {
            return StatementFile.read(
                    file,
                    reading.profile(),
                    reading.currencies(),
                    reading.defaultCurrency(),
                    reading.maxUnpackedBytes());
        } catch (BadFileException e) {
            throw file.toString().equals(shown) ? e : e.in(shown);
        }
    }

    private static Item item(String name, String shown, @Nullable String sha256, IOSupplier<Statement> reader) {
        return new Item(name, sha256, () -> {
            try {
                return reader.get();
            } catch (IOException e) {
                throw BadFileException.unreadable(shown, e);
            }
        });
    }

    private static String sha256(Path file) throws IOException {
        try (DigestInputStream in = new DigestInputStream(Files.newInputStream(file), Sha256.create())) {
            IOUtils.consume(in);
            return HexFormat.of().formatHex(in.getMessageDigest().digest());
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(archives.toArray(Closeable[]::new));
    }
}
