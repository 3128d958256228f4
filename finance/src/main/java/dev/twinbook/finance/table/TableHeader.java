package dev.twinbook.finance.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A table's row of headings. */
public final class TableHeader {
    private static final Pattern UNIT =
            Pattern.compile("(.+?)(?: *[(\\[][-+ ]*([^()\\[\\]]+)[)\\]]|[ _/]([A-Z]{3}|[$€£¥]))");
    private static final Set<String> VAGUE_UNITS = Set.of("元", "$", "¥", "原币");
    private static final int MAX_HEADING_CHARS = 100;

    private final TableRow row;
    private final List<Set<String>> keys = new ArrayList<>();
    private final Map<Integer, String> units = new HashMap<>();
    private int named;

    public TableHeader(TableRow row, CurrencyNames currencies) {
        this.row = row;
        for (int i = 0; i < row.size(); i++) {
            String heading = HeadingKeys.plain(row.text(i));
            keys.add(
                    heading.isEmpty() || heading.length() > MAX_HEADING_CHARS
                            ? Set.of()
                            : keys(heading, i, currencies));
            named = heading.isEmpty() ? named : i + 1;
        }
    }

    /** A heading is known by itself, without its currency, and by either half if it is in Chinese and English. */
    private Set<String> keys(String heading, int column, CurrencyNames currencies) {
        Set<String> found = new HashSet<>(Set.of(HeadingKeys.key(heading)));
        Matcher unit = UNIT.matcher(heading);
        String name = heading;
        if (unit.matches()) {
            String written =
                    Objects.requireNonNullElse(unit.group(2), unit.group(3)).strip();
            if (VAGUE_UNITS.contains(written) || currencies.find(written) != null) {
                units.put(column, written);
                name = unit.group(1);
            }
        }
        String key = HeadingKeys.key(name);
        found.add(key);
        String latin = key.replaceAll("\\p{IsHan}", "");
        String han = key.replaceAll("\\P{IsHan}", "");
        if (latin.matches("[a-z]{4,}") && han.length() > 1) {
            found.addAll(List.of(latin, han));
        }
        return found;
    }

    public int line() {
        return row.line();
    }

    public int size() {
        return row.size();
    }

    public String heading(int column) {
        return row.text(column);
    }

    /** The currency or sign in a column's heading, or empty. */
    public String unit(int column) {
        return units.getOrDefault(column, "");
    }

    public boolean has(String key) {
        return keys.stream().anyMatch(spellings -> spellings.contains(key));
    }

    /** The column of the first of these keys that the table has, or -1. */
    public int find(String spacedKeys) {
        for (String key : HeadingKeys.list(spacedKeys)) {
            List<Integer> columns = all(key);
            if (columns.size() > 1) {
                throw row.fault("several columns are headed " + BadFileException.quote(heading(columns.get(0)))
                        + " or the like; name the right one in a --profile, or rename the others");
            }
            if (!columns.isEmpty()) {
                return columns.get(0);
            }
        }
        return -1;
    }

    public int require(String spacedKeys) {
        int column = find(spacedKeys);
        if (column < 0) {
            throw row.fault("the column " + HeadingKeys.list(spacedKeys).get(0) + " is missing");
        }
        return column;
    }

    /** Every column of these keys, in their order. */
    public List<Integer> all(String spacedKeys) {
        return HeadingKeys.list(spacedKeys).stream()
                .flatMap(key -> IntStream.range(0, size())
                        .filter(i -> keys.get(i).contains(key))
                        .boxed())
                .distinct()
                .toList();
    }

    /** Long exports repeat their headings on each page. */
    public boolean isRepeatedBy(TableRow other) {
        return other.first().equals(row.first()) && other.filled().equals(row.filled());
    }

    /** A stray separator shifts the cells after it into other columns. */
    public void requireNoExtraCells(TableRow entry) {
        for (int i = size(); i < entry.size(); i++) {
            if (!entry.text(i).isEmpty()) {
                throw misfit(entry, "a value with a separator in it needs quotes");
            }
        }
    }

    /** For formats that write every cell. Spreadsheets drop the empty ones at the end, so one may be missing. */
    public void requireFit(TableRow entry, int lastNeeded) {
        requireNoExtraCells(entry);
        if (entry.size() <= Math.min(lastNeeded, named - 2) && entry.numbers().isEmpty()) {
            throw misfit(entry, "the file may be cut short");
        }
    }

    private BadFileException misfit(TableRow entry, String hint) {
        return entry.fault("the row has " + entry.size() + " cells under " + size() + " headings; " + hint);
    }
}
