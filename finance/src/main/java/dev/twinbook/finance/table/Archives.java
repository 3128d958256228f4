package dev.twinbook.finance.table;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;

/** Opens gzip and ZIP files within the limit on unpacked size, and owns whatever that leaves open. */
final class Archives implements Closeable {
    private static final int MAX_MEMBERS = 1000;
    private static final Set<Integer> METHODS = Set.of(
            ZipMethod.STORED.getCode(),
            ZipMethod.DEFLATED.getCode(),
            ZipMethod.ENHANCED_DEFLATED.getCode(),
            ZipMethod.BZIP2.getCode());

    private final List<Closeable> opened = new ArrayList<>();
    private final long maxUnpackedBytes;
    private int members;
    private long declaredBytes;

    Archives(long maxUnpackedBytes) {
        this.maxUnpackedBytes = maxUnpackedBytes;
    }

    FileSource source(Path file) throws IOException {
        FileSource given = new FileSource(file.toString(), null, () -> new Limited(Files.newInputStream(file)));
        // A pipe can be read only once.
        Path lasting = Files.isRegularFile(file) ? file : copy(given);
        return new FileSource(given.name(), lasting, () -> Files.newInputStream(lasting));
    }

    FileSource gunzip(FileSource packed) {
        return new FileSource(packed.name(), null, () -> {
            InputStream in = packed.bytes().get();
            try {
                return new Limited(new GZIPInputStream(in, 1 << 16));
            } catch (IOException e) {
                in.close();
                throw damaged(e);
            }
        });
    }

    /** Adds a gzip member, which declares no size to trust, to the archive's unpacked size. */
    void count(FileSource unpacked) throws IOException {
        try (InputStream in = unpacked.bytes().get()) {
            declaredBytes += IOUtils.consume(in);
        }
        if (declaredBytes > maxUnpackedBytes) {
            throw tooLarge();
        }
    }

    Zip zip(FileSource packed) throws IOException {
        Path file = packed.file() != null ? packed.file() : copy(packed);
        ZipFile zip;
        try {
            zip = ZipFile.builder().setPath(file).setCharset(SourceText.GB18030).get();
        } catch (IOException e) {
            throw damaged(e);
        }
        opened.add(zip);
        int membersBefore = members;
        for (ZipArchiveEntry member : Collections.list(zip.getEntries())) {
            if (++members > MAX_MEMBERS) {
                throw new BadFileException("the archive has more than " + MAX_MEMBERS + " members");
            }
            if (member.getSize() > maxUnpackedBytes - declaredBytes) {
                throw tooLarge();
            }
            declaredBytes += Math.max(0, member.getSize());
            if (member.getGeneralPurposeBit().usesEncryption()) {
                throw new BadFileException("the archive has a password; unpack it first");
            }
            if (!METHODS.contains(member.getMethod())) {
                throw new BadFileException("the archive is packed by an unusual method; unpack it first");
            }
        }
        Zip found = new Zip(packed.name(), file, zip);
        if (found.isWorkbook()) {
            // Its parts are no files to the user.
            members = membersBefore;
        }
        return found;
    }

    private Path copy(FileSource source) throws IOException {
        Path copy = Files.createTempFile("twinbook-table", null);
        opened.add(() -> Files.delete(copy));
        try (InputStream in = source.bytes().get();
                OutputStream out = Files.newOutputStream(copy)) {
            in.transferTo(out);
        }
        return copy;
    }

    @Override
    public void close() throws IOException {
        Collections.reverse(opened);
        IOUtils.close(opened.toArray(Closeable[]::new));
    }

    private BadFileException tooLarge() {
        return new BadFileException("it unpacks to more than the limit of " + (maxUnpackedBytes >> 20) + " MiB");
    }

    private static BadFileException damaged(IOException e) {
        return new BadFileException("the archive is damaged or cut short (" + e.getMessage() + ")");
    }

    final class Zip {
        private final String name;
        private final Path file;
        private final ZipFile zip;

        private Zip(String name, Path file, ZipFile zip) {
            this.name = name;
            this.file = file;
            this.zip = zip;
        }

        String name() {
            return name;
        }

        boolean isWorkbook() {
            return zip.getEntry("[Content_Types].xml") != null;
        }

        Map<String, FileSource> members() {
            Map<String, FileSource> found = new LinkedHashMap<>();
            for (ZipArchiveEntry member : Collections.list(zip.getEntries())) {
                String path = member.getName();
                boolean hidden =
                        path.startsWith("__MACOSX/") || SystemFiles.includes(path.substring(path.lastIndexOf('/') + 1));
                FileSource source = new FileSource(name + ", member " + path, null, () -> new Checked(zip, member));
                if (!member.isDirectory() && !hidden && found.put(path, source) != null) {
                    throw new BadFileException("the archive has two members named " + path);
                }
            }
            return found;
        }

        ReadableWorkbook workbook() throws IOException {
            // The workbook library checks neither sizes nor checksums.
            for (FileSource member : members().values()) {
                try (InputStream in = member.bytes().get()) {
                    IOUtils.consume(in);
                }
            }
            try {
                ReadableWorkbook workbook = new ReadableWorkbook(file.toFile());
                opened.add(workbook);
                return workbook;
            } catch (IOException | RuntimeException e) {
                throw new BadFileException("it is no readable XLSX workbook (" + e.getMessage() + ")");
            }
        }
    }

    private class Limited extends ProxyInputStream {
        long count;

        Limited(InputStream in) {
            super(in);
        }

        @Override
        protected void afterRead(int bytes) throws IOException {
            count += Math.max(0, bytes);
            if (count > maxUnpackedBytes) {
                throw tooLarge();
            }
        }

        @Override
        protected void handleIOException(IOException e) throws IOException {
            throw e instanceof ZipException || e instanceof EOFException ? damaged(e) : new UncheckedIOException(e);
        }
    }

    /** Holds a member to the size and the checksum that the archive declares. */
    private final class Checked extends Limited {
        private final ZipArchiveEntry member;

        Checked(ZipFile zip, ZipArchiveEntry member) throws IOException {
            super(new CheckedInputStream(zip.getInputStream(member), new CRC32()));
            this.member = member;
        }

        @Override
        protected void afterRead(int bytes) throws IOException {
            super.afterRead(bytes);
            long checksum = ((CheckedInputStream) in).getChecksum().getValue();
            if (count > member.getSize() || (bytes < 0 && checksum != member.getCrc())) {
                throw damaged(new ZipException(member.getName() + " has another size or checksum than declared"));
            }
        }
    }
}
