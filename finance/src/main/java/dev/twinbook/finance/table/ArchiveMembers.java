package dev.twinbook.finance.table;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOFunction;

/** The files in an archive, and in the archives within it. A workbook counts as one file. */
public final class ArchiveMembers implements Closeable {
    private final Archives archives;
    private final List<Member> members = new ArrayList<>();

    /** It can be read until its archive is closed. */
    public static final class Member {
        private final String path;
        private final FileSource source;

        private Member(String path, FileSource source) {
            this.path = path;
            this.source = source;
        }

        /** Within the outermost archive. The name of an inner archive ends with {@code !}. */
        public String path() {
            return path;
        }

        /** The member is on disk only while the reader runs. */
        public <T> T unpacked(IOFunction<Path, T> reader) throws IOException {
            Path copy = Files.createTempFile("twinbook-member", null);
            try {
                try (InputStream in = source.bytes().get();
                        OutputStream out = Files.newOutputStream(copy)) {
                    in.transferTo(out);
                }
                return reader.apply(copy);
            } finally {
                Files.delete(copy);
            }
        }
    }

    /** @param maxUnpackedBytes for all members together */
    public ArchiveMembers(long maxUnpackedBytes) {
        this.archives = new Archives(maxUnpackedBytes);
    }

    /**
     * @return none for a file that is no archive
     * @throws BadFileException if the archive is damaged or over a limit
     */
    public List<Member> list(Path file) throws IOException {
        try {
            add("", archives.source(file), 0);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return List.copyOf(members);
    }

    private void add(String path, FileSource source, int nesting) throws IOException {
        FileSearch.requireShallow(nesting);
        if (source.isGzip()) {
            FileSource unpacked = archives.gunzip(source);
            if (!path.isEmpty()) {
                archives.count(unpacked);
            }
            add(path, unpacked, nesting + 1);
            return;
        }
        Archives.Zip zip = source.isZip() ? archives.zip(source) : null;
        if (zip != null && !zip.isWorkbook()) {
            for (var member : zip.members().entrySet()) {
                add((path.isEmpty() ? "" : path + "!") + member.getKey(), member.getValue(), nesting + 1);
            }
        } else if (!path.isEmpty()) {
            members.add(new Member(path, source));
        }
    }

    @Override
    public void close() throws IOException {
        archives.close();
    }
}
