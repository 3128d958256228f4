package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.MinorUnits;
import java.util.regex.Pattern;

/** A BAI2 record with its continuations. Its fields are taken in turn, and those past its end are empty. */
final class Bai2Record {
    /** Stands where a continuation begins, which ends a field as a comma does. */
    static final char CONTINUED = '\n';

    private static final Pattern GAP = Pattern.compile("\\s{2,}+|\n");

    final int line;
    final String code;

    /** What the trailers count: this record and each continuation. */
    final int physicalRecords;

    private final String fields;
    private int at;

    Bai2Record(int line, String code, int physicalRecords, String fields) {
        this.line = line;
        this.code = code;
        this.physicalRecords = physicalRecords;
        this.fields = fields;
    }

    boolean hasNext() {
        return at < fields.length();
    }

    String next() {
        int start = at;
        int end = start;
        while (end < fields.length() && fields.charAt(end) != ',' && fields.charAt(end) != CONTINUED) {
            end++;
        }
        at = Math.min(end + 1, fields.length());
        return fields.substring(start, end).strip();
    }

    void skip(long count) {
        for (long i = 0; i < count && hasNext(); i++) {
            next();
        }
    }

    /** A count, or an amount in minor units. */
    long number(String written) {
        boolean signed = written.startsWith("+") || written.startsWith("-");
        if (written.indexOf('.') >= 0) {
            throw MinorUnits.fault(written, "has a decimal point, but BAI2 gives minor units", line);
        }
        long units = MinorUnits.of(signed ? written.substring(1) : written, 0, written, line);
        return written.startsWith("-") ? -units : units;
    }

    /** Passes the funds type and the fields that belong to it, which say when the money is available. */
    void skipFunds() {
        String type = next();
        switch (type) {
            case "", "0", "1", "2", "Z", "z" -> {}
            case "V", "v" -> skip(2);
            case "S", "s" -> skip(3);
            case "D", "d" -> skip(2 * Math.min(number(next()), fields.length()));
            default -> throw fault("the funds type " + BadFileException.quote(type) + " is unknown");
        }
    }

    /** All that is left, with its commas. */
    String text() {
        String text = fields.substring(at).strip();
        boolean padded = text.contains("  ") || text.indexOf(CONTINUED) >= 0;
        return padded ? GAP.matcher(text).replaceAll(" ") : text;
    }

    BadFileException fault(String cause) {
        return new BadFileException(line, cause);
    }
}
