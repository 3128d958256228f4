package dev.twinbook.finance.table;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Finds the text or the sheet to read in a file, which may be packed. It goes by the content, never by the name. */
public final class FileSearch<T> implements Closeable {
    public static final long MAX_UNPACKED_BYTES = 1L << 30;
    private static final int MAX_NESTING = 3;

    private final FileKind<T> kind;
    private final TableOptions options;
    private final Archives archives;

    /**
     * @param name of the file, with any member or sheet
     * @param passedOver other members or sheets, such as a summary or a read-me
     */
    public record Found<T>(String name, T content, List<String> passedOver) {}

    public FileSearch(FileKind<T> kind, TableOptions options, long maxUnpackedBytes) {
        this.kind = kind;
        this.options = options;
        this.archives = new Archives(maxUnpackedBytes);
    }

    /** The content can be read until this search is closed. */
    public Found<T> find(Path file) throws IOException {
        return find(archives.source(file), 0);
    }

    static void requireShallow(int nesting) {
        if (nesting > MAX_NESTING) {
            throw new BadFileException("archives are nested more than " + MAX_NESTING + " deep");
        }
    }

    private Found<T> find(FileSource source, int nesting) throws IOException {
        requireShallow(nesting);
        if (source.isGzip()) {
            return find(archives.gunzip(source), nesting + 1);
        }
        if (source.isZip()) {
            Archives.Zip zip = archives.zip(source);
            return zip.isWorkbook() ? inWorkbook(zip) : inArchive(zip, nesting);
        }
        if (source.startsWith(0xd0, 0xcf, 0x11, 0xe0)) {
            throw new BadFileException("it is an old .xls workbook or has a password; save it as plain XLSX or CSV");
        }
        if (source.startsWith('%', 'P', 'D', 'F')) {
            throw new BadFileException("it is a PDF; download the " + kind.noun() + " as " + kind.formats());
        }
        SourceText text = SourceText.of(source, options.encoding());
        if (text.head().isBlank()) {
            throw new BadFileException(1, "it is empty");
        }
        return new Found<>(source.name(), kind.inText(text), List.of());
    }

    private Found<T> inArchive(Archives.Zip zip, int nesting) throws IOException {
        Map<String, IOSupplier<Found<T>>> members = new LinkedHashMap<>();
        zip.members().forEach((name, member) -> members.put(name, () -> find(member, nesting + 1)));
        return onlyOne(members, options.member(), "member");
    }

    private Found<T> inWorkbook(Archives.Zip zip) throws IOException {
        Map<String, IOSupplier<Found<T>>> sheets = new LinkedHashMap<>();
        SheetTable.all(zip.workbook())
                .forEach((name, sheet) -> sheets.put(
                        name, () -> new Found<>(zip.name() + ", sheet " + name, kind.inSheet(sheet), List.of())));
        return onlyOne(sheets, options.sheet(), "sheet");
    }

    private Found<T> onlyOne(Map<String, IOSupplier<Found<T>>> parts, @Nullable String chosen, String option)
            throws IOException {
        if (chosen != null) {
            IOSupplier<Found<T>> part = parts.get(chosen);
            if (part == null) {
                throw new BadFileException("it has no " + option + " '" + chosen + "', only " + parts.keySet());
            }
            return part.get();
        }
        if (parts.size() == 1) {
            return parts.values().iterator().next().get();
        }
        Map<String, Found<T>> found = new LinkedHashMap<>();
        List<String> causes = new ArrayList<>();
        for (Map.Entry<String, IOSupplier<Found<T>>> part : parts.entrySet()) {
            try {
                found.put(part.getKey(), part.getValue().get());
            } catch (BadFileException e) {
                causes.add(e.in(part.getKey()).getMessage());
            }
        }
        if (found.isEmpty()) {
            throw new BadFileException("no " + option + " of it is a " + kind.noun()
                    + causes.stream().limit(3).map(cause -> "; " + cause).collect(Collectors.joining()));
        }
        if (found.size() > 1) {
            throw new BadFileException(
                    "it holds more than one " + kind.noun() + "; choose one with --" + option + ": " + found.keySet());
        }
        Found<T> only = found.values().iterator().next();
        List<String> passedOver = new ArrayList<>(parts.keySet());
        passedOver.removeAll(found.keySet());
        passedOver.addAll(only.passedOver());
        return new Found<>(only.name(), only.content(), passedOver);
    }

    @Override
    public void close() throws IOException {
        archives.close();
    }
}
