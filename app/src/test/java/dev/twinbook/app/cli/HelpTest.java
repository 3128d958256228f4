package dev.twinbook.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.app.Page;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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
    private static final Page REFERENCE = Page.of("reference/command-line.md");
    private static final List<String> COMMON_OPTIONS =
            List.of("--help", "--version", "--json", "--dir", "--url", "--config", "--city", "--ca");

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
    void theManualListsExactlyTheCommands() {
        assertThat(REFERENCE.rows("Commands").stream().flatMap(HelpTest::commandsIn))
                .hasSameElementsAs(TWINBOOK.getSubcommands().keySet());
    }

    @Test
    void theManualNamesEverySubcommandAndOption() {
        List<String> missing = new ArrayList<>();
        TWINBOOK.getSubcommands().forEach((name, command) -> {
            String told = REFERENCE.rows("Commands").stream()
                    .filter(row -> commandsIn(row).anyMatch(name::equals))
                    .map(Page.Row::withLinkedPages)
                    .collect(Collectors.joining());
            Stream<String> options = Stream.concat(Stream.of(command), below(command))
                    .flatMap(each -> each.getCommandSpec().options().stream())
                    .filter(option -> !option.hidden())
                    .map(CommandLine.Model.OptionSpec::longestName);
            Stream.concat(below(command).map(CommandLine::getCommandName), options)
                    .distinct()
                    .filter(word -> !COMMON_OPTIONS.contains(word))
                    .filter(word ->
                            !Pattern.compile(word + "(?![\\w-])").matcher(told).find())
                    .forEach(word -> missing.add(name + " " + word));
        });

        assertThat(missing).isEmpty();
    }

    private static Stream<String> commandsIn(Page.Row row) {
        return row.names().stream()
                .filter(usage -> Character.isLetter(usage.charAt(0)))
                .map(usage -> usage.replaceFirst(" .*", ""));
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
