package dev.twinbook.finance.report.sheet;

import dev.twinbook.projections.cut.Cut;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** A workbook. Rows go on in a new sheet when one is full, and the last sheet states the cut. */
final class XlsxSheet implements Sheet {
    private static final int EXACT_DIGITS = 15;
    private static final int MAX_CELL = 32_767;
    private static final int ROWS_IN_MEMORY = 1_000;

    /** What XML cannot hold, and what Excel would take for its own spelling of that. */
    private static final Pattern TO_SPELL =
            Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{FFFE}\\x{FFFF}]|_(?=x\\p{XDigit}{4}_)");

    private final SheetHeading heading;
    private final Workbook book;
    private final int rowsInSheet;
    private Worksheet sheet;
    private int sheets;
    private int next;

    XlsxSheet(SheetHeading heading, OutputStream out, int rowsInSheet) {
        this.heading = heading;
        this.rowsInSheet = rowsInSheet;
        book = new Workbook(out, "Twinbook", null);
        sheet = newSheet();
    }

    private Worksheet newSheet() {
        Worksheet fresh = book.newWorksheet(heading.report() + (++sheets == 1 ? "" : " " + sheets));
        for (int i = 0; i < heading.columns().size(); i++) {
            SheetColumn column = heading.columns().get(i);
            fresh.width(i, column.width() + 4);
            fresh.inlineString(0, i, column.name());
            fresh.style(0, i).bold().set();
        }
        fresh.freezePane(0, 1);
        next = 1;
        return fresh;
    }

    @Override
    public void row(SheetRow row) {
        try {
            if (next == rowsInSheet) {
                sheet.finish();
                sheet = newSheet();
            } else if (next % ROWS_IN_MEMORY == 0) {
                sheet.flush();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (int i = 0; i < heading.columns().size(); i++) {
            String name = heading.columns().get(i).name();
            if (row.get(name) instanceof Money money
                    && money.major().stripTrailingZeros().precision() <= EXACT_DIGITS) {
                sheet.value(next, i, money.major());
                sheet.style(next, i)
                        .format(money.scale() == 0 ? "#,##0" : "#,##0." + "0".repeat(money.scale()))
                        .set();
            } else if (row.get(name) instanceof Long number) {
                sheet.value(next, i, number);
            } else {
                text(i, row.text(name));
            }
        }
        next++;
    }

    /** Only metadata can be longer than a cell, and it stands last, so the rest goes on to the right. */
    private void text(int column, String text) {
        for (int start = 0, cell = column; start < text.length(); cell++) {
            int end = Math.min(text.length(), start + MAX_CELL);
            end -= Character.isHighSurrogate(text.charAt(end - 1)) ? 1 : 0;
            String spelt = TO_SPELL.matcher(text.substring(start, end))
                    .replaceAll(found -> "_x%04X_".formatted((int) found.group().charAt(0)));
            if (spelt.equals(spelt.strip())) {
                sheet.inlineString(next, cell, spelt);
            } else {
                // The library asks Excel to keep the outer spaces only of rich text.
                sheet.inlineString(
                        next, cell, RichText.builder().run(spelt).end().build());
            }
            start = end;
        }
    }

    @Override
    public void end() {
        try {
            sheet.finish();
            Worksheet about = book.newWorksheet("cut");
            about.inlineString(0, 0, heading.title() + " as of " + heading.asOf());
            for (int i = 0; i < heading.cut().size(); i++) {
                Cut.End end = heading.cut().get(i);
                about.inlineString(i + 2, 0, end.set());
                about.value(i + 2, 1, end.seq());
                about.inlineString(i + 2, 2, end.hash());
            }
            book.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
