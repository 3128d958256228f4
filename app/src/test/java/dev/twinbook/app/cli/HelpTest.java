package dev.twinbook.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class HelpTest {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\S+)");

    private static final CommandLine TWINBOOK = Main.commandLine();

    static Stream<String> commands() {
        return below(TWINBOOK).map(command -> command.getCommandSpec().qualifiedName());
    }

    private static Stream<CommandLine> below(CommandLine parent) {
        return parent.getSubcommands().values().stream().flatMap(each -> Stream.concat(Stream.of(each), below(each)));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void helpHasAnExampleThatParses(String command) {
        List<String> examples = printed(arguments(command + " --help"))
                .replaceFirst("(?s).*\nExample:", "")
                .lines()
                .filter(line -> line.contains("twinbook "))
                .map(line -> line.substring(line.indexOf("twinbook ")))
                .toList();

        assertThat(examples).anyMatch(example -> (example + " ").startsWith(command + " "));
        examples.forEach(example -> TWINBOOK.parseArgs(arguments(example)));
    }

    @Test
    void theManualListsEveryCommand() throws IOException {
        String page = Files.readString(Path.of("../docs/reference/command-line.md"));

        assertThat(TWINBOOK.getSubcommands().keySet())
                .filteredOn(name -> !page.contains("`" + name + " ") && !page.contains("`" + name + "`"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"twinbook recon, reconcile", "twinbook up --link, --link-delay", "twinbook endpoints rem, remove"})
    void bashCompletes(String typed, String expected, @TempDir Path folder) throws Exception {
        Path script = Files.writeString(folder.resolve("completion"), printed("completion"));
        String pressTab = """
                source "$0"
                COMP_LINE=$1 COMP_WORDS=($1)
                COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_twinbook
                echo "${COMPREPLY[*]}"
                """;

        Process bash = new ProcessBuilder("bash", "-c", pressTab, script.toString(), typed).start();

        assertThat(new String(bash.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .isEqualToIgnoringWhitespace(expected);
    }

    /** As a shell would pass them. */
    private static String[] arguments(String line) {
        return WORD.matcher(line)
                .results()
                .skip(1)
                .takeWhile(word -> !word.group().matches("[<>|#].*"))
                .map(word -> word.group(3) != null ? word.group() : word.group(word.group(1) != null ? 1 : 2))
                .toArray(String[]::new);
    }

    private static String printed(String... arguments) {
        StringWriter text = new StringWriter();
        assertThat(Main.run(new PrintWriter(text), new PrintWriter(text), arguments))
                .as(text::toString)
                .isZero();
        return text.toString();
    }
}
