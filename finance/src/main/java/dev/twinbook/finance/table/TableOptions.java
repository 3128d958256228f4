package dev.twinbook.finance.table;

import org.jspecify.annotations.Nullable;

/**
 * What a file does not say about itself. Whatever is null is taken from the file.
 *
 * @param member the file to read, in a ZIP archive that has several
 */
public record TableOptions(
        @Nullable String encoding,
        @Nullable DateOrder dateOrder,
        @Nullable DecimalMark decimalMark,
        @Nullable String sheet,
        @Nullable String member) {

    public static final TableOptions NONE = new TableOptions(null, null, null, null, null);
}
