package dev.twinbook.finance.statement;

/** A statement is unreadable or ambiguous. The message names the file, the line, the cause and any remedy. */
public final class StatementException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MAX_QUOTE = 80;

    private final int line;
    private final String reason;
    private final boolean aboutCurrency;

    /** A fault of the file as a whole. */
    public StatementException(String reason) {
        this(0, reason);
    }

    public StatementException(int line, String reason) {
        this("", line, reason, false);
    }

    private StatementException(String file, int line, String reason, boolean aboutCurrency) {
        super((file + (line > 0 ? ", line " + line : "") + ": " + reason).replaceAll("\\p{Cc}", " "));
        this.line = line;
        this.reason = reason;
        this.aboutCurrency = aboutCurrency;
    }

    public static StatementException ofCurrency(int line, String reason) {
        return new StatementException("", line, reason, true);
    }

    /** Whether a currency is missing or unknown, which a ledger's accounts and assets may settle. */
    public boolean isAboutCurrency() {
        return aboutCurrency;
    }

    /** The same fault, said of the named file. */
    public StatementException in(String file) {
        return new StatementException(file, line, reason, aboutCurrency);
    }

    /** A value from the file, short enough for a message. */
    public static String quote(String value) {
        return "'" + (value.length() > MAX_QUOTE ? value.substring(0, MAX_QUOTE) + "..." : value) + "'";
    }
}
