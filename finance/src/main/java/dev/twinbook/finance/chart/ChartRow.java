package dev.twinbook.finance.chart;

/** Puts the accounts whose {@code name@set} starts with a prefix on a line. Several rows may share a line. */
public record ChartRow(String prefix, String code, String name, AccountType type) {
    ChartLine line() {
        return new ChartLine(code, name, type);
    }
}
