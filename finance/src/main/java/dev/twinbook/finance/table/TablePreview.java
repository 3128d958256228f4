package dev.twinbook.finance.table;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a CSV or XLSX file whose headings are not known, for a person to pick its columns from.
 *
 * @param headings the line that looks most like headings; null if none does
 * @param garbled whether the rows have bytes that are not text in the chosen encoding
 */
public record TablePreview(List<Row> rows, @Nullable Integer headings, boolean garbled) {
    private static final int MAX_ROWS = 110;
    private static final int MAX_COLUMNS = 100;
    private static final int MAX_CELL_CHARS = 200;
    private static final char REPLACEMENT = (char) 0xFFFD;

    public record Row(int line, List<String> cells) {
        private long filled() {
            return cells.stream().filter(cell -> !cell.isEmpty()).count();
        }

        private boolean isWords() {
            return cells.stream().noneMatch(cell -> cell.matches("[-+(]?\\d[\\d\\p{Punct} ]*"));
        }
    }

    /** @throws BadFileException if it holds no table */
    public static TablePreview read(Path file, TableOptions options, long maxUnpackedBytes) throws IOException {
        try (var search = new FileSearch<>(new AnyTable(), options, maxUnpackedBytes)) {
            return search.find(file).content();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static TablePreview of(List<Table> readings) throws IOException {
        List<Row> best = List.of();
        for (Table reading : readings) {
            List<Row> rows = firstRows(reading);
            if (alignedCells(rows) > alignedCells(best)) {
                best = rows;
            }
        }
        if (best.isEmpty()) {
            throw new BadFileException("it is not a table with several columns");
        }
        long widest = best.stream().mapToLong(Row::filled).max().orElseThrow();
        Integer headings = best.stream()
                .filter(row -> row.isWords() && 2 * row.filled() > widest)
                .max(Comparator.comparingLong(Row::filled))
                .map(Row::line)
                .orElse(null);
        boolean garbled =
                best.stream().flatMap(row -> row.cells().stream()).anyMatch(cell -> cell.indexOf(REPLACEMENT) >= 0);
        return new TablePreview(best, headings, garbled);
    }

    private static List<Row> firstRows(Table table) throws IOException {
        List<Row> rows = new ArrayList<>();
        try {
            table.forEach(row -> {
                List<String> cells = IntStream.range(0, Math.min(row.size(), MAX_COLUMNS))
                        .mapToObj(row::text)
                        .map(cell -> cell.substring(0, Math.min(cell.length(), MAX_CELL_CHARS)))
                        .map(cell -> cell.replace(SourceText.UNDECODABLE, REPLACEMENT))
                        .toList();
                rows.add(new Row(row.line(), cells));
                return rows.size() < MAX_ROWS;
            });
        } catch (BadFileException e) {
            // The wrong separator makes good quotes look misplaced, and an import names a real fault.
            return rows;
        }
        return rows;
    }

    /** The right separator gives many rows the same large number of cells. */
    private static long alignedCells(List<Row> rows) {
        Map<Integer, Long> rowsByWidth =
                rows.stream().collect(Collectors.groupingBy(row -> row.cells().size(), Collectors.counting()));
        return rowsByWidth.entrySet().stream()
                .mapToLong(each -> (each.getKey() - 1) * each.getValue())
                .max()
                .orElse(0);
    }

    private record AnyTable() implements FileKind<TablePreview> {
        @Override
        public String noun() {
            return "table";
        }

        @Override
        public String formats() {
            return "CSV or XLSX";
        }

        @Override
        public TablePreview inText(SourceText text) throws IOException {
            return of(CsvTable.readings(text));
        }

        @Override
        public TablePreview inSheet(Table sheet) throws IOException {
            return of(List.of(sheet));
        }
    }
}
