package dev.twinbook.finance.table;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** A sheet of an XLSX workbook. */
record SheetTable(Sheet sheet, LocalDate epoch) implements Table {
    /** A spreadsheet's numbers are binary fractions, of which this many digits are meant. */
    private static final MathContext DIGITS = new MathContext(15);

    static Map<String, Table> all(ReadableWorkbook workbook) {
        LocalDate epoch = workbook.isDate1904() ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30);
        Map<String, Table> sheets = new LinkedHashMap<>();
        workbook.getSheets()
                .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                .forEach(sheet -> sheets.put(sheet.getName(), new SheetTable(sheet, epoch)));
        return sheets;
    }

    @Override
    public void forEach(Predicate<TableRow> receiver) {
        int line = 0;
        try (var stored = sheet.openStream()) {
            for (var rows = stored.iterator(); rows.hasNext(); ) {
                var cells = rows.next();
                line = cells.getRowNum();
                TableRow row = row(line, cells);
                if (!row.first().isEmpty() && !receiver.test(row)) {
                    return;
                }
            }
        } catch (BadFileException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new BadFileException(line + 1, "the sheet is unreadable (" + e.getMessage() + ")");
        }
    }

    private TableRow row(int line, Iterable<Cell> cells) {
        List<String> texts = new ArrayList<>();
        BitSet numbers = new BitSet();
        for (Cell cell : cells) {
            if (cell != null && cell.getValue() instanceof BigDecimal number) {
                numbers.set(texts.size());
                texts.add(spell(number));
            } else if (cell != null && cell.getValue() == null && cell.getFormula() != null) {
                texts.add("=" + cell.getFormula());
            } else {
                texts.add(cell == null ? "" : cell.getText());
            }
        }
        return new TableRow(line, texts, numbers, epoch);
    }

    /** A number with more digits than a spreadsheet keeps gets an exponent, so that no reader takes it as exact. */
    private static String spell(BigDecimal number) {
        long wholeDigits = (long) number.precision() - number.scale();
        if (wholeDigits > DIGITS.getPrecision()) {
            return number.round(DIGITS).stripTrailingZeros().toString();
        }
        // Sums of binary fractions leave dust, such as 1.4E-14 for nothing.
        return wholeDigits < -9
                ? "0"
                : number.round(DIGITS).stripTrailingZeros().toPlainString();
    }
}
