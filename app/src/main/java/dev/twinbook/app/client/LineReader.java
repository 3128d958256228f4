package dev.twinbook.app.client;

import dev.twinbook.app.Failure;
import dev.twinbook.schemas.command.CommandLimits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Splits JSON Lines into batches, in bounded memory. It skips blank lines and byte order marks. */
final class LineReader {
    static final int MAX_LINE_BYTES = CommandLimits.JSON_BYTES;

    static final int BATCH_LINES = 1_000;
    static final int BATCH_BYTES = 1 << 20;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int end;
    private boolean exhausted;
    private boolean afterCarriageReturn;
    private boolean anyLine;
    private long number;

    LineReader(InputStream in) {
        this.in = in;
    }

    /** The lines that have arrived, waiting only for the first. Empty at the end of the input. */
    List<CommandLineEntry> nextBatch() throws IOException {
        return nextBatch(true);
    }

    /** @param wait whether to wait for a first line; if not, an empty batch need not be the end */
    List<CommandLineEntry> nextBatch(boolean wait) throws IOException {
        List<CommandLineEntry> batch = new ArrayList<>();
        int bytes = 0;
        while (batch.size() < BATCH_LINES
                && bytes < BATCH_BYTES
                && ((wait && batch.isEmpty()) || hasArrived())
                && fill()) {
            byte[] text = nextLine();
            if (text.length > MAX_LINE_BYTES) {
                batch.add(CommandLineEntry.refused(number, null, "longer than " + MAX_LINE_BYTES + " bytes"));
                continue;
            }
            text = trimmed(text);
            if (text.length > 0) {
                if (!anyLine) {
                    refuseOtherFormats(text);
                    anyLine = true;
                }
                batch.add(CommandLineEntry.of(number, text));
                bytes += text.length;
            }
        }
        return batch;
    }

    /** Up to and without the line's end. The LF of a CRLF is an empty line that is not counted. */
    private byte[] nextLine() throws IOException {
        boolean secondHalf = afterCarriageReturn && buffer[position] == '\n';
        number += secondHalf ? 0 : 1;
        ByteArrayOutputStream line = new ByteArrayOutputStream(256);
        while (fill()) {
            int start = position;
            while (position < end && buffer[position] != '\n' && buffer[position] != '\r') {
                position++;
            }
            if (line.size() <= MAX_LINE_BYTES) {
                line.write(buffer, start, position - start);
            }
            if (position < end) {
                afterCarriageReturn = buffer[position++] == '\r';
                break;
            }
        }
        return line.toByteArray();
    }

    private boolean hasArrived() {
        try {
            return position < end || in.available() > 0;
        } catch (IOException cannotTellForANamedPipe) {
            return false;
        }
    }

    private boolean fill() throws IOException {
        if (position == end && !exhausted) {
            position = 0;
            end = Math.max(0, in.read(buffer));
            exhausted = end == 0;
        }
        return position < end;
    }

    private static byte[] trimmed(byte[] text) {
        int marked = BYTE_ORDER_MARK.length;
        int from = Arrays.equals(text, 0, Math.min(marked, text.length), BYTE_ORDER_MARK, 0, marked) ? marked : 0;
        int to = text.length;
        while (from < to && isBlank(text[from])) {
            from++;
        }
        while (from < to && isBlank(text[to - 1])) {
            to--;
        }
        return Arrays.copyOfRange(text, from, to);
    }

    private static boolean isBlank(byte character) {
        return character == ' ' || character == '\t';
    }

    private static void refuseOtherFormats(byte[] first) {
        if (first[0] == (byte) 0xFF || first[0] == (byte) 0xFE) {
            throw Failure.usage("the input is UTF-16; save it as UTF-8");
        }
        // Of an array with one command a line, only the last would be taken, as it alone has no comma.
        if (first[0] == '[' && first[first.length - 1] != ']') {
            throw Failure.usage("the input is a JSON array, not one command a line; convert it with: jq -c '.[]'");
        }
    }
}
