package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.table.BadFileException;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits MT940 and MT942 text into tagged fields. Whatever stands outside a field, such as a SWIFT envelope, is dropped.
 * The library Prowide Core is not used: it holds a message whole, where a bank's may have a million entries, and its
 * fields have no line numbers, which every entry and refusal needs.
 */
final class Mt940Fields {
    private static final int MAX_FIELD_CHARS = 1 << 16;
    private static final Pattern TAG = Pattern.compile(
            "[\\s\\p{Cc}]*+:(2[0158][A-Z]?|6[0-5][A-Z]?|86|NS|13D?|34F|90[CD]): *", Pattern.CASE_INSENSITIVE);

    /** All that can follow an entry's text. Any other look-alike there is wrapped text, such as a time of day. */
    private static final Pattern AFTER_ENTRY = Pattern.compile("6[0-2].?|86|NS|90.");

    /** The end of a message and the start of the next. An MT942 may have no field between them and an entry's text. */
    private static final Pattern BETWEEN_MESSAGES = Pattern.compile("\\s*+(-\\s*+|-}.*|\\{\\d:.*|:2[01]:.*)");

    record Field(int line, String tag, List<String> lines) {
        String first() {
            return lines.get(0).strip();
        }
    }

    private final Consumer<Field> receiver;
    private final Matcher tag = TAG.matcher("");
    private @Nullable Field field;
    private int fieldChars;
    private boolean inEntry;
    private String previous = "";
    private int line;

    private Mt940Fields(Consumer<Field> receiver) {
        this.receiver = receiver;
    }

    static void read(Reader text, Consumer<Field> receiver) throws IOException {
        new Mt940Fields(receiver).readLines(text);
    }

    /** Not with a BufferedReader, whose lines have no bound. */
    private void readLines(Reader text) throws IOException {
        char[] buffer = new char[1 << 14];
        StringBuilder current = new StringBuilder();
        char last = 0;
        for (int count = text.read(buffer); count >= 0; count = text.read(buffer)) {
            for (int i = 0; i < count; i++) {
                char c = buffer[i];
                if (c == '\r' || (c == '\n' && last != '\r')) {
                    accept(current.toString());
                    current.setLength(0);
                } else if (c >= ' ' || c == '\t') {
                    current.append(c);
                }
                last = c;
            }
            requireShort(current.length(), line + 1);
        }
        accept(current.toString());
        dropEnvelope();
        endField();
    }

    private void accept(String text) {
        line++;
        String name = tag.reset(text).lookingAt() ? tag.group(1).toUpperCase(Locale.ROOT) : "";
        if (!name.isEmpty() && isTagHere(name)) {
            if (name.startsWith("25")) {
                dropEnvelope();
            }
            endField();
            field = new Field(line, name, new ArrayList<>(2));
            field.lines().add(text.substring(tag.end()));
            fieldChars = 0;
            inEntry = name.equals("61") || (inEntry && (name.equals("86") || name.equals("NS")));
        } else if (field != null && !text.isBlank()) {
            field.lines().add(text);
            fieldChars += text.length();
            requireShort(fieldChars, field.line());
        }
        previous = name;
    }

    private boolean isTagHere(String name) {
        boolean startsStatement = name.startsWith("25") && (previous.equals("20") || previous.equals("21"));
        return !inEntry || startsStatement || AFTER_ENTRY.matcher(name).matches();
    }

    private void dropEnvelope() {
        List<String> lines = field == null ? new ArrayList<>() : field.lines();
        while (lines.size() > 1
                && BETWEEN_MESSAGES.matcher(lines.get(lines.size() - 1)).matches()) {
            lines.remove(lines.size() - 1);
        }
    }

    private void endField() {
        if (field != null) {
            receiver.accept(field);
        }
    }

    private static void requireShort(int chars, int line) {
        if (chars > MAX_FIELD_CHARS) {
            throw new BadFileException(line, "a field is longer than " + MAX_FIELD_CHARS + " characters");
        }
    }
}
