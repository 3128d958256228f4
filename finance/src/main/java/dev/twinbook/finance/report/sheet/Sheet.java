package dev.twinbook.finance.report.sheet;

/** A report in one format, written as it is read. Its calls may throw {@code UncheckedIOException}. */
public interface Sheet {
    void row(SheetRow row);

    /** One currency's totals, after the last row. */
    default void total(SheetRow total) {
        row(total);
    }

    /** A row for people. Programs get the same as a {@link #fact}. */
    default void aside(SheetRow row) {
        row(row);
    }

    /** A value for programs. */
    default void fact(String name, Object value) {}

    /** A sentence for people. */
    default void remark(String sentence) {}

    /** Not called after a failure, so that a part never looks whole. */
    void end();
}
