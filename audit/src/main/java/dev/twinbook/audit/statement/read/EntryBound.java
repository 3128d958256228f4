package dev.twinbook.audit.statement.read;

import dev.twinbook.audit.statement.StatementException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Bounds the XML from one entry to the next, since the parser holds a text, comment or attribute whole. */
final class EntryBound extends ProxyInputStream {
    private static final int MOST_MIB = 64;

    private long bytesRead;

    EntryBound(InputStream in) {
        super(in);
    }

    void entryEnded() {
        bytesRead = 0;
    }

    @Override
    protected void afterRead(int bytes) {
        bytesRead += Math.max(0, bytes);
        if (bytesRead > MOST_MIB << 20) {
            throw new StatementException("an entry, or what stands between two, is over " + MOST_MIB + " MiB");
        }
    }
}
