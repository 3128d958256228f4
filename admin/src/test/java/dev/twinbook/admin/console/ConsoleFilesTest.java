package dev.twinbook.admin.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ConsoleFilesTest {
    private final ConsoleFiles files = new ConsoleFiles(true);

    @Test
    void aBrowserKeepsOnlyTheFilesThatThisStartNames() {
        assertThat(files.page().headers()).containsEntry("cache-control", "no-cache");
        assertThat(files.file(script(files)).headers().get("cache-control")).contains("immutable");
        assertThat(files.file(script(new ConsoleFiles(true))).headers()).containsEntry("cache-control", "no-cache");
        assertThat(files.file("app.js").headers()).containsEntry("cache-control", "no-cache");
    }

    @Test
    void aVersionOpensNoOtherFile() {
        assertThatThrownBy(() -> files.file(script(files).replace("app.js", "answers.d.ts")))
                .hasMessageContaining("no such file");
    }

    @Test
    void thePageSaysWhetherTheCityHasRedis() {
        assertThat(page(files)).contains("data-redis=\"true\"");
        assertThat(page(new ConsoleFiles(false))).contains("data-redis=\"false\"");
    }

    private static String page(ConsoleFiles files) {
        return new String(files.page().body(), UTF_8);
    }

    private static String script(ConsoleFiles files) {
        return Pattern.compile("src=\"console/([^\"]+)")
                .matcher(page(files))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
