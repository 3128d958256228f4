package dev.twinbook.finance.report.sheet;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.twinbook.schemas.EnumNames;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One rectangular table. Its last two columns state the kind of date and the cut, in the first row. */
final class CsvSheet implements Sheet {
    /** Without it, Excel reads UTF-8 in the system's own encoding. */
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|[\\s\\p{Z}]*+[-=+@＝＋－＠]");

    private static final List<String> NO_NOTES = List.of("", "");

    private final TextOutput out;
    private final CsvWriter csv;
    private final List<SheetColumn> columns;
    private List<String> notes;

    CsvSheet(SheetHeading heading, OutputStream stream) {
        out = new TextOutput(stream);
        out.write(BYTE_ORDER_MARK);
        csv = CsvWriter.builder().bufferSize(0).build(out.writer);
        columns = heading.columns();
        notes = List.of(EnumNames.of(heading.by()), heading.asOf());
        record(columns.stream().map(SheetColumn::name), List.of("by", "cut"));
    }

    @Override
    public void row(SheetRow row) {
        record(
                columns.stream()
                        .map(column -> column.numeric() ? row.text(column.name()) : inert(row.text(column.name()))),
                notes);
        notes = NO_NOTES;
    }

    private static String inert(String text) {
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }

    private void record(Stream<String> fields, List<String> last) {
        csv.writeRecord(Stream.concat(fields, last.stream()).toList());
    }

    @Override
    public void end() {
        if (!notes.equals(NO_NOTES)) {
            record(columns.stream().map(column -> ""), notes);
        }
        out.flush();
    }
}
