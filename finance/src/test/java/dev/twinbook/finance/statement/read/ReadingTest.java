package dev.twinbook.finance.statement.read;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.FileSearch;
import dev.twinbook.ledger.command.Currencies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

abstract class ReadingTest {
    static final StatementProfile USD = new StatementProfile("USD", null, null, null, null, null, null, Map.of());
    private static final Currencies CURRENCIES = new Currencies(Map.of());

    @TempDir
    Path folder;

    Statement read(byte[] bytes, StatementProfile profile) throws IOException {
        return StatementFile.read(Files.write(folder.resolve("file"), bytes), profile, CURRENCIES);
    }

    Statement read(String text) throws IOException {
        return StatementFile.read(
                Files.writeString(folder.resolve("file"), text),
                StatementProfile.NONE,
                CURRENCIES,
                "USD",
                FileSearch.MAX_UNPACKED_BYTES);
    }

    void assertRefused(String text, String... parts) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(BadFileException.class)
                .hasMessageContainingAll(parts);
    }

    static List<Long> amounts(Statement statement) {
        return statement.entries().stream().map(StatementEntry::amount).toList();
    }
}
