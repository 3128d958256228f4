package dev.twinbook.finance.table;

/** Exact conversion of plain decimal numbers. */
public final class MinorUnits {
    private MinorUnits() {}

    /**
     * @param number digits with at most one point or comma, which is the decimal mark
     * @param written the value as the file has it, for messages
     */
    public static long of(String number, int scale, String written, int line) {
        long units = 0;
        int decimals = -1;
        boolean anyDigit = false;
        try {
            for (int i = 0; i < number.length(); i++) {
                char c = number.charAt(i);
                if ((c == '.' || c == ',') && decimals < 0) {
                    decimals = 0;
                    continue;
                }
                if (c < '0' || c > '9') {
                    throw unreadable(written, line);
                }
                anyDigit = true;
                if (decimals < scale) {
                    units = Math.addExact(Math.multiplyExact(units, 10), c - '0');
                    decimals += decimals < 0 ? 0 : 1;
                } else if (c != '0') {
                    throw fault(written, "has more than its currency's " + scale + " decimals", line);
                }
            }
            for (int i = Math.max(decimals, 0); i < scale; i++) {
                units = Math.multiplyExact(units, 10);
            }
        } catch (ArithmeticException e) {
            throw fault(written, "is too large", line);
        }
        if (!anyDigit) {
            throw unreadable(written, line);
        }
        return units;
    }

    public static BadFileException unreadable(String written, int line) {
        return fault(written, "is unreadable", line);
    }

    public static BadFileException fault(String written, String cause, int line) {
        return new BadFileException(line, "the amount " + BadFileException.quote(written) + " " + cause);
    }
}
