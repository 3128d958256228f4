package dev.twinbook.finance.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TablePreviewTest {
    private final Path file;

    TablePreviewTest(@TempDir Path folder) {
        file = folder.resolve("bank.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {";", "\t", "|"})
    void findsTheHeadingsBelowATitleDespiteDecimalCommas(String separator) throws IOException {
        TablePreview preview =
                preview("Konto;Giro\r\n\r\nTag;Text;Betrag\r\n02.03.2026;Miete, Lager;-1,50\r\n03.03.2026;Bar;2,00\r\n"
                        .replace(";", separator));
        assertThat(preview.headings()).isEqualTo(3);
        assertThat(preview.rows().get(2).cells()).containsExactly("02.03.2026", "Miete, Lager", "-1,50");
        assertThat(preview.garbled()).isFalse();
    }

    @Test
    void saysThatThereAreNoHeadingsOrThatTheTextIsGarbled() throws IOException {
        TablePreview preview = preview("2026-03-02,Gebühr,1.50\n");
        assertThat(preview.headings()).isNull();
        assertThat(preview.garbled()).isTrue();
    }

    @Test
    void refusesWhatIsNoTable() {
        assertThatThrownBy(() -> preview("some\nwords\n")).hasMessageContaining("not a table");
    }

    private TablePreview preview(String text) throws IOException {
        return TablePreview.read(Files.writeString(file, text, ISO_8859_1), TableOptions.NONE, 1 << 20);
    }
}
