package dev.twinbook.finance.chart;

import java.util.Comparator;

/** A line of the financial statements. Lines sort by type, then by code, with the three that reports add last. */
public record ChartLine(String code, String name, AccountType type) implements Comparable<ChartLine> {
    /** A liability, since most accounts of a payments ledger hold other people's money. */
    public static final ChartLine UNCLASSIFIED = new ChartLine("unclassified", "Unclassified", AccountType.LIABILITY);

    public static final ChartLine EARNINGS = new ChartLine("earnings", "Earnings so far", AccountType.EQUITY);
    public static final ChartLine TRANSLATION =
            new ChartLine("translation", "Currency translation", AccountType.EQUITY);

    /** The code of a row of totals. */
    public static final String TOTAL = "total";

    private static final Comparator<ChartLine> ORDER = Comparator.comparing(ChartLine::type)
            .thenComparing(line -> isReserved(line.code))
            .thenComparing(ChartLine::code);

    static boolean isReserved(String code) {
        return code.equals(UNCLASSIFIED.code)
                || code.equals(EARNINGS.code)
                || code.equals(TRANSLATION.code)
                || code.equals(TOTAL);
    }

    @Override
    public int compareTo(ChartLine other) {
        return ORDER.compare(this, other);
    }
}
