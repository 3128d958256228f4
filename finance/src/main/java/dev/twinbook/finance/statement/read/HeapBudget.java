package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.finance.table.BadFileException;
import java.util.List;

/** Estimates the memory that a statement holds, to refuse it while there is still room to say so. */
final class HeapBudget {
    /** The rest is the collector's young generation, and what the reader needs for a moment. */
    private static final int PERCENT_OF_HEAP = 60;

    private static final int ENTRY_BYTES = 104;
    private static final int SECTION_BYTES = 600;
    private static final int OBJECT_BYTES = 24;
    private static final int STRING_BYTES = 44;

    private final long heapBytes;
    private long used;

    HeapBudget(long heapBytes) {
        this.heapBytes = heapBytes;
    }

    void addSection(String account) {
        add(0, SECTION_BYTES + bytes(account));
    }

    /** Its description and payout may be shared with other entries, so {@link #addText} counts them. */
    void addEntry(StatementEntry entry) {
        add(entry.line(), bytes(entry));
    }

    void addText(int line, String text) {
        add(line, bytes(text));
    }

    private void add(int line, long bytes) {
        used += bytes;
        if (used > heapBytes / 100 * PERCENT_OF_HEAP) {
            throw new BadFileException(
                    line,
                    "it is too large for a heap of " + (heapBytes >> 20) + " MiB; download a shorter period, or give"
                            + " more memory, as in TWINBOOK_JAVA_OPTS=-Xmx" + 2 * ((heapBytes >> 30) + 1) + "g");
        }
    }

    private static long bytes(StatementEntry entry) {
        long bytes = ENTRY_BYTES
                + (entry.time() == null ? 0 : OBJECT_BYTES)
                + bytes(entry.reference())
                + (entry.theirId().equals(entry.reference()) ? 0 : bytes(entry.theirId()))
                + bytes(entry.otherReferences())
                + bytes(entry.otherIds())
                + bytes(entry.batchIds());
        for (StatementEntry detail : entry.details()) {
            bytes += bytes(detail) + bytes(detail.description());
        }
        return bytes;
    }

    private static long bytes(List<String> texts) {
        long bytes = texts.isEmpty() ? 0 : OBJECT_BYTES;
        for (String text : texts) {
            bytes += Integer.BYTES + bytes(text);
        }
        return bytes;
    }

    /** A string takes one byte for each character if all are Latin-1, and else two. */
    private static long bytes(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xFF) {
                return STRING_BYTES + 2L * text.length();
            }
        }
        return text.isEmpty() ? 0 : STRING_BYTES + text.length();
    }
}
