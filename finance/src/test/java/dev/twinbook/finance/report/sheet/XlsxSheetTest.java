package dev.twinbook.finance.report.sheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.twinbook.projections.cut.Cut;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.Test;

class XlsxSheetTest {
    private static final SheetHeading HEADING = new SheetHeading(
            "journal",
            "entries",
            List.of(SheetColumn.text("id", 9), SheetColumn.number("amount")),
            null,
            null,
            ZoneId.of("UTC"),
            DateBasis.BOOKED,
            List.of(new Cut.End("a", 7, "00")));

    private static ReadableWorkbook workbook(int rowsInSheet, Stream<SheetRow> rows) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Sheet sheet = new XlsxSheet(HEADING, out, rowsInSheet);
        rows.forEach(sheet::row);
        sheet.end();
        return new ReadableWorkbook(new ByteArrayInputStream(out.toByteArray()));
    }

    private static SheetRow row(String id, long cents) {
        return new SheetRow("USD", 2).with("id", id).withMoney("amount", BigInteger.valueOf(cents));
    }

    @Test
    void textStaysTextAndAmountsAreNumbersOnlyWhereExact() throws IOException {
        try (ReadableWorkbook book = workbook(
                9,
                Stream.of(
                        row("=1+1", -999_999_999_999_999L),
                        row("007", 9_007_199_254_740_993L),
                        row(" 退款\n\"½\"; ", 1)))) {
            assertThat(book.getFirstSheet().read().stream().skip(1).flatMap(row -> row.stream()))
                    .extracting(cell -> cell.getType(), cell -> cell.getRawValue())
                    .containsExactly(
                            tuple(CellType.STRING, "=1+1"),
                            tuple(CellType.NUMBER, "-9999999999999.99"),
                            tuple(CellType.STRING, "007"),
                            tuple(CellType.STRING, "90071992547409.93"),
                            tuple(CellType.STRING, " 退款\n\"½\"; "),
                            tuple(CellType.NUMBER, "0.01"));
        }
    }

    @Test
    void rowsGoOnInFurtherSheets() throws IOException {
        try (ReadableWorkbook book = workbook(2_501, IntStream.range(0, 6_000).mapToObj(n -> row("n" + n, n)))) {
            List<String> firsts = new ArrayList<>();
            for (var sheet : book.getSheets().toList()) {
                sheet.read().forEach(row -> firsts.add(row.getCellText(0)));
            }
            assertThat(book.getSheets().map(sheet -> sheet.getName()))
                    .containsExactly("journal", "journal 2", "journal 3", "cut");
            assertThat(firsts)
                    .contains("Journal (UTC, by booked date) as of seq 7 of a")
                    .filteredOn(id -> id.startsWith("n"))
                    .isEqualTo(IntStream.range(0, 6_000).mapToObj(n -> "n" + n).toList());
        }
    }
}
