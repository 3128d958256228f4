package dev.twinbook.audit.statement.read;

import dev.twinbook.audit.statement.StatementException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * Bounds the XML from one entry to the next, since the parser holds a text, comment or attribute whole. It also bounds the
 * elements that are kept at once: one entry's, and all of its statement's that are outside entries.
 */
final class EntryBound extends ProxyInputStream {
    private static final int MOST_MIB = 64;

    private static final int MOST_KEPT = 1_500_000;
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
        if (kept > MOST_KEPT) {
            throw new StatementException(
                    line, "an entry and its statement's header have over " + MOST_KEPT + " elements");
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
        if (bytesRead > MOST_MIB << 20) {
            throw new StatementException("an entry, or what stands between two, is over " + MOST_MIB + " MiB");
        }
    }
}
