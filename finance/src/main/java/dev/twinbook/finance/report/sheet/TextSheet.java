package dev.twinbook.finance.report.sheet;

import java.io.OutputStream;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A table for people. Its widths are fixed, as the first row is written before the last is read. */
final class TextSheet implements Sheet {
    /** What a terminal draws in two cells. */
    private static final Pattern WIDE =
            Pattern.compile("[\\p{IsHan}\\p{IsHangul}\\x{3000}-\\x{30FF}\\x{FF01}-\\x{FF60}]");

    private final TextOutput out;
    private final List<SheetColumn> columns;
    private boolean inTotals;

    TextSheet(SheetHeading heading, OutputStream stream) {
        out = new TextOutput(stream);
        columns = heading.columns();
        out.line(heading.title() + " as of " + heading.asOf());
        out.line("");
        cells(name -> name.replace('_', ' '));
    }

    @Override
    public void row(SheetRow row) {
        cells(row::text);
    }

    @Override
    public void total(SheetRow total) {
        if (!inTotals) {
            out.line("");
        }
        inTotals = true;
        row(total);
    }

    private void cells(Function<String, String> textOf) {
        StringBuilder line = new StringBuilder();
        for (SheetColumn column : columns) {
            String text = textOf.apply(column.name());
            String padding = " ".repeat(Math.max(0, column.width() - width(text)));
            line.append(column.numeric() ? padding + text : text + padding).append("  ");
        }
        out.line(line.toString().stripTrailing());
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length())
                + (int) WIDE.matcher(text).results().count();
    }

    @Override
    public void remark(String sentence) {
        out.line(sentence);
    }

    @Override
    public void end() {
        out.flush();
    }
}
