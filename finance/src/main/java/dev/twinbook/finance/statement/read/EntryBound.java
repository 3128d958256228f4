package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.table.BadFileException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * Bounds the XML from one entry to the next, since the parser holds a text, comment or attribute whole. It also bounds the
 * elements that are kept at once: one entry's, and all of its statement's that are outside entries.
 */
final class EntryBound extends ProxyInputStream {
    private static final int MAX_MIB = 64;

    private static final int MAX_KEPT = 1_500_000;
    private static final int CHARS_AN_ELEMENT = 100;

    private long bytesRead;
    private long kept;
    private long keptOfHeader;

    EntryBound(InputStream in) {
        super(in);
    }

    /** @param chars of its name and texts */
    void keep(int line, int chars) {
        kept += 1 + chars / CHARS_AN_ELEMENT;
        if (kept > MAX_KEPT) {
            throw new BadFileException(line, "an entry and its statement's header have over " + MAX_KEPT + " elements");
        }
    }

    void headerPartEnded() {
        keptOfHeader = kept;
    }

    void entryEnded() {
        bytesRead = 0;
        kept = keptOfHeader;
    }

    void statementEnded() {
        keptOfHeader = 0;
        entryEnded();
    }

    @Override
    protected void afterRead(int bytes) {
        bytesRead += Math.max(0, bytes);
        if (bytesRead > MAX_MIB << 20) {
            throw new BadFileException("an entry, or what stands between two, is over " + MAX_MIB + " MiB");
        }
    }
}
