package dev.twinbook.finance.table;

import java.io.IOException;

/** What a {@link FileSearch} looks for. Both ways to open it throw {@link BadFileException} for any other content. */
public interface FileKind<T> {
    /** For messages, such as "statement". */
    String noun();

    /** For messages, such as "CSV or XLSX". */
    String formats();

    T inText(SourceText text) throws IOException;

    T inSheet(Table sheet) throws IOException;
}
