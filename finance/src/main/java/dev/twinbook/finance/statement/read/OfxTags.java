package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.table.BadFileException;
import java.io.IOException;
import java.io.Reader;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits OFX into tags, each with the text that follows it. That reads version 1, whose SGML leaves closing tags out, and
 * version 2's XML alike. The library ofx4j is not used: its events have no line numbers, which every entry and refusal
 * needs, and it reads version 1 with the abandoned NanoXML.
 */
final class OfxTags {
    private static final int MAX_CHARS = 1 << 16;
    private static final Pattern ENTITY = Pattern.compile("&(?:([a-z]{2,4})|#(\\d{1,6})|#x(\\p{XDigit}{1,5}));");
    private static final Map<String, String> ENTITIES =
            Map.of("amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'", "nbsp", " ");
    private static final String CDATA = "![CDATA[";

    /** @param name in capitals; that of a closing tag starts with a slash */
    record Tag(int line, String name, String text) {}

    private final Consumer<Tag> receiver;
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder markup = new StringBuilder();
    private boolean inMarkup;
    private String name = "";
    private int nameLine;
    private int markupLine;
    private int line = 1;

    private OfxTags(Consumer<Tag> receiver) {
        this.receiver = receiver;
    }

    static void read(Reader in, Consumer<Tag> receiver) throws IOException {
        new OfxTags(receiver).readAll(in);
    }

    private void readAll(Reader in) throws IOException {
        char[] buffer = new char[1 << 14];
        char last = 0;
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            for (int i = 0; i < count; i++) {
                char c = buffer[i];
                if (c == '\r' || (c == '\n' && last != '\r')) {
                    line++;
                }
                if (c != '\n' || last != '\r') {
                    accept(c < ' ' ? ' ' : c);
                }
                last = c;
            }
            if (text.length() + markup.length() > MAX_CHARS) {
                throw new BadFileException(nameLine, "a tag with its text is longer than " + MAX_CHARS + " characters");
            }
        }
        endTag();
    }

    private void accept(char c) {
        if (inMarkup && isNoTag(c)) {
            text.append('<').append(markup);
            markup.setLength(0);
            inMarkup = false;
        }
        if (!inMarkup && c == '<') {
            inMarkup = true;
            markupLine = line;
        } else if (!inMarkup) {
            if (c != ' ' || !text.isEmpty()) {
                text.append(c);
            }
        } else if (c == '>' && endMarkup()) {
            markup.setLength(0);
            inMarkup = false;
        } else {
            markup.append(c);
        }
    }

    /** Banks leave a "less than" in a text as it is. */
    private boolean isNoTag(char next) {
        return markup.isEmpty()
                ? !Character.isLetter(next) && "/!?".indexOf(next) < 0
                : next == '<' && markup.charAt(0) != '!';
    }

    /** False if the bracket that was just read lies inside a comment or CDATA. */
    private boolean endMarkup() {
        char first = markup.charAt(0);
        if (first == '!') {
            return endDeclaration();
        }
        if (first != '?') {
            endTag();
            int end = 1;
            while (end < markup.length() && markup.charAt(end) != ' ' && markup.charAt(end) != '/') {
                end++;
            }
            name = markup.substring(0, end).toUpperCase(Locale.ROOT);
            nameLine = markupLine;
        }
        return true;
    }

    private boolean endDeclaration() {
        if (markupHas("!--", 0)) {
            return markupHas("--", markup.length() - 2);
        }
        if (!markupHas(CDATA, 0)) {
            throw new BadFileException(markupLine, "a DOCTYPE and XML entities are not allowed");
        }
        boolean ended = markupHas("]]", markup.length() - 2);
        if (ended) {
            text.append(markup.substring(CDATA.length(), markup.length() - 2).replace("&", "&amp;"));
        }
        return ended;
    }

    private boolean markupHas(String part, int at) {
        return at + part.length() <= markup.length()
                && markup.substring(at, at + part.length()).equals(part);
    }

    private void endTag() {
        String value = text.isEmpty() ? "" : text.toString().strip();
        text.setLength(0);
        if (value.indexOf('&') >= 0) {
            value = ENTITY.matcher(value).replaceAll(entity -> Matcher.quoteReplacement(meaning(entity)));
        }
        if (!name.isEmpty()) {
            receiver.accept(new Tag(nameLine, name, value));
        }
    }

    private static String meaning(MatchResult entity) {
        if (entity.group(1) != null) {
            return ENTITIES.getOrDefault(entity.group(1), entity.group());
        }
        return Character.toString(
                entity.group(2) != null ? Integer.parseInt(entity.group(2)) : Integer.parseInt(entity.group(3), 16));
    }
}
