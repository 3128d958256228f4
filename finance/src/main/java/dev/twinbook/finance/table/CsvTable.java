package dev.twinbook.finance.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.io.input.SequenceReader;

/** @param padded whether blanks stand between quotes and separators, which takes a slower parser */
public record CsvTable(SourceText text, char separator, boolean padded) implements Table {
    private static final int MAX_CELL_CHARS = 1 << 20;

    /** Follows the last line. A quote that is never closed swallows it, which the parser would let pass. */
    private static final String END = String.valueOf((char) 0xFFFE);

    /** The ways in which the text may be a table. Chinese exports are in GB18030, which their headings then show. */
    public static List<Table> readings(SourceText text) throws IOException {
        List<SourceText> texts =
                text.named() ? List.of(text) : List.of(text, new SourceText(text.source(), SourceText.GB18030, false));
        String head = text.head();
        List<Table> readings = new ArrayList<>();
        for (SourceText decoded : texts) {
            for (char separator : ",;\t|".toCharArray()) {
                String blanks = separator == '\t' ? " " : " \t";
                Pattern padding = Pattern.compile("[%2$s][%1$s]++\"|\"[%1$s]++[%2$s\r\n]".formatted(blanks, separator));
                readings.add(
                        new CsvTable(decoded, separator, padding.matcher(head).find()));
            }
        }
        return readings;
    }

    @Override
    public void forEach(Predicate<TableRow> receiver) throws IOException {
        int line = 0;
        try (Reader in = text.open()) {
            CsvReader<CsvRecord> records = CsvReader.builder()
                    .fieldSeparator(separator)
                    .allowExtraFields(true)
                    .allowMissingFields(true)
                    .trimWhitespacesAroundQuotes(padded)
                    .maxBufferSize(MAX_CELL_CHARS)
                    .ofCsvRecord(new SequenceReader(in, new StringReader("\n" + END)));
            for (CsvRecord record : records) {
                line = (int) record.getStartingLineNumber();
                TableRow row = TableRow.ofText(line, record.getFields());
                String last = record.getField(record.getFieldCount() - 1);
                if (last.equals(END)) {
                    return;
                }
                if (last.endsWith(END)) {
                    throw row.fault("a quote is never closed");
                }
                if (!row.first().isEmpty() && !receiver.test(row)) {
                    return;
                }
            }
        } catch (CsvParseException e) {
            if (e.getCause() instanceof BadFileException cause) {
                throw cause;
            }
            throw new BadFileException(
                    line + 1, "a quote is misplaced, or a cell is longer than " + MAX_CELL_CHARS + " characters");
        }
    }
}
