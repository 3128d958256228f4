package dev.twinbook.finance.statement.read;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.twinbook.finance.table.DateOrder;
import dev.twinbook.finance.table.DecimalMark;
import dev.twinbook.finance.table.TableOptions;
import dev.twinbook.schemas.EnumNames;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a statement does not say about itself. Whatever is null is taken from the file.
 *
 * @param currency for entries that name none
 * @param debitSign how an ordinary debit is written; one with the other sign is a reversal
 * @param member the file to read, in a ZIP archive that has several statements
 * @param columns a bank table's headings or column numbers, by what they hold; {@code none} turns a usual one off
 */
public record StatementProfile(
        @Nullable String currency,
        @Nullable String encoding,
        @Nullable DateOrder dateOrder,
        @Nullable DecimalMark decimalMark,
        @Nullable Sign debitSign,
        @Nullable String sheet,
        @Nullable String member,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> columns) {

    public static final StatementProfile NONE =
            new StatementProfile(null, null, null, null, null, null, null, Map.of());

    public enum Sign {
        POSITIVE,
        NEGATIVE
    }

    public StatementProfile {
        List<String> known =
                Arrays.stream(BankColumn.values()).map(EnumNames::of).toList();
        for (String column : columns.keySet()) {
            if (!known.contains(column)) {
                throw new IllegalArgumentException("columns." + column + " is not one of " + known);
            }
        }
    }

    public TableOptions options() {
        return new TableOptions(encoding, dateOrder, decimalMark, sheet, member);
    }

    /** This profile, with its gaps filled from another. */
    public StatementProfile over(StatementProfile base) {
        return new StatementProfile(
                currency != null ? currency : base.currency,
                encoding != null ? encoding : base.encoding,
                dateOrder != null ? dateOrder : base.dateOrder,
                decimalMark != null ? decimalMark : base.decimalMark,
                debitSign != null ? debitSign : base.debitSign,
                sheet != null ? sheet : base.sheet,
                member != null ? member : base.member,
                columns.isEmpty() ? base.columns : columns);
    }
}
