package dev.twinbook.audit.report.sheet;

/** @param width in characters, which a longer value exceeds */
public record Column(String name, int width, boolean numeric) {
    public static final Column ACCOUNT = text("account", 38);
    public static final Column CURRENCY = text("currency", 8);

    public static Column text(String name, int width) {
        return new Column(name, width, false);
    }

    public static Column number(String name) {
        return new Column(name, 14, true);
    }
}
