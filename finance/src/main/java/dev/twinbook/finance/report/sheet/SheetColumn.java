package dev.twinbook.finance.report.sheet;

/** @param width in characters, which a longer value exceeds */
public record SheetColumn(String name, int width, boolean numeric) {
    public static final SheetColumn ACCOUNT = text("account", 38);
    public static final SheetColumn CURRENCY = text("currency", 8);

    public static SheetColumn text(String name, int width) {
        return new SheetColumn(name, width, false);
    }

    public static SheetColumn number(String name) {
        return new SheetColumn(name, 14, true);
    }
}
