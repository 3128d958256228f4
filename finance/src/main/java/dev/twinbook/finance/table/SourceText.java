package dev.twinbook.finance.table;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A source as characters.
 *
 * @param named whether the user or a byte-order mark named the charset, which then overrides the format's own
 */
public record SourceText(FileSource source, Charset charset, boolean named) {
    public static final Charset GB18030 = Charset.forName("GB18030");
    public static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    /** Stands for bytes that the charset has no character for. Unlike U+FFFD, it is in no real text. */
    public static final char UNDECODABLE = (char) 0xFFFF;

    private static final int HEAD_CHARS = 1 << 16;

    public static SourceText of(FileSource source, @Nullable String encoding) throws IOException {
        try (BOMInputStream in = withoutMark(source)) {
            String name = in.hasBOM() ? in.getBOMCharsetName() : encoding;
            return new SourceText(source, name == null ? StandardCharsets.UTF_8 : Charset.forName(name), name != null);
        } catch (IllegalArgumentException e) {
            throw new BadFileException("'" + encoding + "' is no known encoding; try GB18030 or windows-1252");
        }
    }

    /** In that code page, unless a charset is named or all of the text is UTF-8. */
    public SourceText utf8Or(Charset codePage) throws IOException {
        if (named) {
            return this;
        }
        try (Reader strict = new InputStreamReader(bytes(), StandardCharsets.UTF_8.newDecoder())) {
            strict.transferTo(Writer.nullWriter());
            return this;
        } catch (CharacterCodingException e) {
            return new SourceText(source, codePage, false);
        }
    }

    public Reader open() throws IOException {
        return new InputStreamReader(
                bytes(),
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE)));
    }

    /** The bytes after any byte-order mark. */
    public InputStream bytes() throws IOException {
        return withoutMark(source);
    }

    /** Enough of the start to tell the format by. */
    public String head() throws IOException {
        try (Reader in = open()) {
            char[] head = new char[HEAD_CHARS];
            return new String(head, 0, IOUtils.read(in, head));
        }
    }

    private static BOMInputStream withoutMark(FileSource source) throws IOException {
        return BOMInputStream.builder()
                .setInputStream(source.bytes().get())
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
    }
}
