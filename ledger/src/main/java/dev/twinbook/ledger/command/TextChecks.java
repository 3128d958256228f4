package dev.twinbook.ledger.command;

import dev.twinbook.schemas.command.CommandLimits;
import java.time.DateTimeException;
import java.time.LocalDate;

/** Checks the texts of a command, and spells each name in the one way that the ledger knows. */
public final class TextChecks {
    private TextChecks() {}

    /** {@code name} or {@code name@set}, as {@code name@set}. */
    public static String name(String field, String text, KnownSets sets) throws InvalidException {
        int at = text.indexOf('@');
        if (!isName(text, at < 0 ? text.length() : at)) {
            throw new InvalidException(
                    field, "must be 1 to " + CommandLimits.NAME + " letters, digits or _ - . : and may end in @set");
        }
        if (at < 0) {
            return text + "@" + sets.first();
        }
        set(field, text.substring(at + 1), sets);
        return text;
    }

    public static String set(String field, String set, KnownSets sets) throws InvalidException {
        if (!sets.has(set)) {
            if (!sets.isComplete() && isName(set)) {
                throw new UnconfirmedSetException(field, set);
            }
            throw new InvalidException(field, "names an unknown Set" + (isName(set, set.length()) ? ": " + set : ""));
        }
        return set;
    }

    /** A day of the years 1 to 9999, in its one ISO 8601 spelling. */
    public static LocalDate date(String field, String text) throws InvalidException {
        String rule = "must be a date such as 2026-01-31";
        if (text.length() != "2026-01-31".length() || text.startsWith("0000")) {
            throw new InvalidException(field, rule);
        }
        try {
            return LocalDate.parse(text);
        } catch (DateTimeException e) {
            throw new InvalidException(field, rule);
        }
    }

    public static boolean isName(String text) {
        return isName(text, text.length());
    }

    private static boolean isName(String text, int end) {
        int count = 0;
        for (int i = 0; i < end; count++) {
            int c = text.codePointAt(i);
            boolean allowed = Character.isLetterOrDigit(c) || "_-.:".indexOf(c) >= 0 || (i > 0 && isMark(c));
            if (!allowed || count == CommandLimits.NAME) {
                return false;
            }
            i += Character.charCount(c);
        }
        return count > 0;
    }

    /** Scripts such as Devanagari and Thai write their vowels as marks. */
    private static boolean isMark(int c) {
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    /**
     * Refuses what PostgreSQL or UTF-8 cannot hold, as one such command would stop a projection for ever.
     *
     * @return the length in characters
     */
    static int requireStorable(String field, String text, int maxLength) throws InvalidException {
        int length = 0;
        for (int i = 0; i < text.length(); length++) {
            if (length == maxLength) {
                throw new InvalidException(field, "must be at most " + maxLength + " characters");
            }
            int c = text.codePointAt(i);
            if (c == 0 || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)) {
                throw new InvalidException(field, "must not hold NUL or half of a surrogate pair");
            }
            i += Character.charCount(c);
        }
        return length;
    }
}
