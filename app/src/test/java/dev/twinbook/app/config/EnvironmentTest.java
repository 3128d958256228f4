package dev.twinbook.app.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnvironmentTest {
    @TempDir
    Path folder;

    @Test
    void aDefaultStandsInForAVariableThatIsUnsetOrEmpty() {
        assertThat(read("${HOST:-db}:${PORT:-5432}/${NAME:-x}", Map.of("PORT", "", "NAME", "books")))
                .isEqualTo("db:5432/books");
        assertThat(read("$${HOST:-db}", Map.of())).isEqualTo("${HOST:-db}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"p $1 é", "p $1 é\n", "p $1 é\r\n\r\n", "\uFEFFp $1 é\n"})
    void aSecretMayBeInAFile(String saved) throws IOException {
        Path file = Files.writeString(folder.resolve("secret"), saved);

        assertThat(read("${KEY}", Map.of("KEY_FILE", file.toString()))).isEqualTo("p $1 é");
    }

    @Test
    void aFaultNamesTheVariableAndNeverItsValue() throws IOException {
        Path wide = Files.writeString(folder.resolve("secret"), "hunter2", StandardCharsets.UTF_16LE);

        assertThatThrownBy(() -> read("${KEY:-x}", Map.of("KEY_FILE", "hunter2")))
                .hasMessage("needs the file that KEY_FILE names, which cannot be read");
        assertThatThrownBy(() -> read("${KEY}", Map.of("KEY_FILE", wide.toString())))
                .hasMessageContaining("UTF-8");
        assertThatThrownBy(() -> read("${KEY}", Map.of("KEY", "hunter2", "KEY_FILE", wide.toString())))
                .hasMessage("needs only one of the variables KEY and KEY_FILE");
    }

    private Object read(String text, Map<String, String> environment) {
        return new Scalars(folder.resolve("twinbook.yaml"), environment).read(text, String.class);
    }
}
