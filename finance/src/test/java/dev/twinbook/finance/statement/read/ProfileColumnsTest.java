package dev.twinbook.finance.statement.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementEntry;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileColumnsTest extends ReadingTest {
    private static final Map<String, String> NUMBERS =
            Map.of("date", "1", "amount", "2", "reference", "3", "fee", "4 + 5");
    private static final String ROWS = "13.03.2026;12,50;A;0,10;0,05\n14.03.2026;-3,00;B;;0,01\n";

    private Statement read(String text, Map<String, String> columns) throws IOException {
        return read(text.getBytes(UTF_8), new StatementProfile("EUR", null, null, null, null, null, null, columns));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Konto 4711\n\n", "Tag;Betrag;Text;Entgelt;Steuer\n"})
    void columnsByNumber(String above) throws IOException {
        assertThat(read(above + ROWS, NUMBERS).entries())
                .extracting(StatementEntry::amount, StatementEntry::reference, StatementEntry::fee)
                .containsExactly(tuple(1250L, "A", 15L), tuple(-300L, "B", 1L));
    }

    @Test
    void numberedColumnsLoseNoRow() {
        assertThatThrownBy(() -> read("x3.03.2026;1,00;C;;\n" + ROWS, NUMBERS)).hasMessageContaining("line 1");
        assertThatThrownBy(() -> read(ROWS + "15.03.2026;1;000;C;;1\n", NUMBERS))
                .hasMessageContaining("line 3");
        assertThatThrownBy(() -> read(ROWS, Map.of("date", "3", "amount", "2"))).hasMessageContaining("column 3");
    }

    @Test
    void feesByHeadings() throws IOException {
        Map<String, String> columns = Map.of("fee", "Charge + Tax");

        assertThat(read("Date;Amount;Ref;Charge;Tax\n" + ROWS, columns).entries())
                .map(StatementEntry::fee)
                .containsExactly(15L, 1L);
        assertThat(read("Date;Amount;Ref;Charge + Tax;X\n" + ROWS, columns).entries())
                .map(StatementEntry::fee)
                .containsExactly(10L, 0L);
        assertThatThrownBy(() -> read("Date;Amount;Ref;Charge;X\n" + ROWS, columns))
                .hasMessageContaining("'Tax' is missing");
    }

    @Test
    void scientificAmountsMustShowEveryDigit() throws IOException {
        String table = "Date,Amount\n2026-03-13,%s\n";

        assertThat(amounts(read(table.formatted("9.5000E+02")))).containsExactly(95000L);
        assertThat(amounts(read(table.formatted("-1.25E-00")))).containsExactly(-125L);
        assertRefused(table.formatted("1.23457E+06"), "line 2", "rounded");
        assertRefused(table.formatted("9.50001E+02"), "line 2", "decimals");
    }
}
