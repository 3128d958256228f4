package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.table.BadFileException;
import java.io.IOException;
import java.io.Reader;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits BAI2 text into records, each with its continuations. A record starts a line or follows a slash. A booking's text
 * may hold both, so there only what has a record's shape starts one.
 */
final class Bai2Records {
    private static final int MAX_RECORD_CHARS = 1 << 16;
    private static final Pattern START = Pattern.compile("\\s*+(0[123]|16|49|88|9[89]),");
    private static final Pattern SHAPE = Pattern.compile(
            "\\s*+(16,\\d{3},|88,|(49|98|99),[-+]?\\d*+,\\d++[\\d,\\s]*+$|03,[^,]++,([A-Z]{3})?(,|\\s*+$))");

    private final Consumer<Bai2Record> receiver;
    private final Matcher start = START.matcher("");
    private final Matcher shape = SHAPE.matcher("");
    private final StringBuilder fields = new StringBuilder();
    private String code = "";
    private int recordLine;
    private int physicalRecords;
    private int line = 1;
    private boolean startsLine = true;

    /** Slashes since the last text. One of them ends the record, unless more of its text follows. */
    private int slashes;

    private Bai2Records(Consumer<Bai2Record> receiver) {
        this.receiver = receiver;
    }

    static void read(Reader text, Consumer<Bai2Record> receiver) throws IOException {
        new Bai2Records(receiver).readPieces(text);
    }

    private void readPieces(Reader text) throws IOException {
        char[] buffer = new char[1 << 14];
        StringBuilder piece = new StringBuilder();
        char last = 0;
        for (int count = text.read(buffer); count >= 0; count = text.read(buffer)) {
            for (int i = 0; i < count; i++) {
                char c = buffer[i];
                if (c == '/') {
                    accept(piece);
                    slashes++;
                } else if (c == '\r' || (c == '\n' && last != '\r')) {
                    accept(piece);
                    line++;
                    startsLine = true;
                } else if (c >= ' ' || c == '\t') {
                    piece.append(c);
                }
                last = c;
            }
            requireShort(piece.length() + slashes, line);
        }
        accept(piece);
        endRecord();
    }

    /** Takes what stands between two slashes or line ends, and empties it. */
    private void accept(StringBuilder collected) {
        String piece = collected.toString();
        collected.setLength(0);
        if (piece.isBlank()) {
            return;
        }
        boolean inBooking = code.equals("16");
        if (start.reset(piece).lookingAt() && (!inBooking || endsBooking(piece))) {
            begin(start.group(1), piece.substring(start.end()));
        } else if (inBooking) {
            fields.append("/".repeat(slashes)).append(startsLine ? " " : "").append(piece);
        } else if (!code.isEmpty() && !startsLine) {
            fields.append("/".repeat(slashes)).append(piece);
        } else {
            throw new BadFileException(line, BadFileException.quote(piece.strip()) + " is no BAI2 record");
        }
        requireShort(fields.length(), recordLine);
        slashes = 0;
        startsLine = false;
    }

    private boolean endsBooking(String piece) {
        return (startsLine && slashes > 0) || shape.reset(piece).lookingAt();
    }

    private void begin(String next, String content) {
        if (next.equals("88") && !code.isEmpty()) {
            fields.append(Bai2Record.CONTINUED).append(content);
            physicalRecords++;
            return;
        }
        endRecord();
        code = next;
        recordLine = line;
        physicalRecords = 1;
        fields.setLength(0);
        fields.append(content);
    }

    private void endRecord() {
        if (!code.isEmpty()) {
            receiver.accept(new Bai2Record(recordLine, code, physicalRecords, fields.toString()));
        }
    }

    private static void requireShort(int chars, int line) {
        if (chars > MAX_RECORD_CHARS) {
            throw new BadFileException(line, "a record is longer than " + MAX_RECORD_CHARS + " characters");
        }
    }
}
