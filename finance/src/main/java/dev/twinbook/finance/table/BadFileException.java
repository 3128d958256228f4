package dev.twinbook.finance.table;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** A user's file is unreadable or ambiguous. The message names the file, the line, the cause and any remedy. */
public final class BadFileException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MAX_QUOTE = 80;

    private final int line;
    private final String reason;
    private final boolean aboutCurrency;

    /** A fault of the file as a whole. */
    public BadFileException(String reason) {
        this(0, reason);
    }

    public BadFileException(int line, String reason) {
        this("", line, reason, false);
    }

    private BadFileException(String file, int line, String reason, boolean aboutCurrency) {
        super((file + (line > 0 ? ", line " + line : "") + ": " + reason).replaceAll("\\p{Cc}", " "));
        this.line = line;
        this.reason = reason;
        this.aboutCurrency = aboutCurrency;
    }

    public static BadFileException ofCurrency(int line, String reason) {
        return new BadFileException("", line, reason, true);
    }

    public static BadFileException unreadable(String file, IOException e) {
        return new BadFileException("it cannot be read: " + causeOf(e)).in(file);
    }

    /** In people's words, where the exception's message would only repeat the path. */
    public static String causeOf(IOException e) {
        return e instanceof NoSuchFileException
                ? "no such file"
                : e instanceof AccessDeniedException ? "permission denied" : String.valueOf(e.getMessage());
    }

    /** Whether a currency is missing or unknown, which a ledger's accounts and assets may settle. */
    public boolean isAboutCurrency() {
        return aboutCurrency;
    }

    /** The same fault, said of the named file. */
    public BadFileException in(String file) {
        return new BadFileException(file, line, reason, aboutCurrency);
    }

    /** A value from the file, short enough for a message. */
    public static String quote(String value) {
        return "'" + (value.length() > MAX_QUOTE ? value.substring(0, MAX_QUOTE) + "..." : value) + "'";
    }
}
