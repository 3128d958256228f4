package dev.twinbook.app;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A page of the manual, as far as tests read Markdown. */
public record Page(Path file) {
    static final Path MANUAL = Path.of("../docs");

    /** A line of a table. */
    public record Row(Page page, String text) {
        /** What its first cell has in backticks. */
        public List<String> names() {
            return code(text.split("(?<!\\\\)\\|", -1)[1]);
        }

        /** A row may leave details to the pages that it links to. */
        public String withLinkedPages() {
            return text
                    + linksIn(text).stream()
                            .map(link -> page.target(link).text())
                            .collect(Collectors.joining());
        }
    }

    public static Page of(String name) {
        return new Page(MANUAL.resolve(name).normalize());
    }

    public String text() {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Without blocks of code. */
    String prose() {
        return text().replaceAll("(?ms)^ *```.*?^ *```", "");
    }

    /** Those under a heading and before the next. */
    public List<Row> rows(String heading) {
        return prose().lines()
                .dropWhile(line -> !line.matches("#+ " + Pattern.quote(heading)))
                .skip(1)
                .takeWhile(line -> !line.startsWith("#"))
                .filter(line -> line.startsWith("| "))
                .map(line -> new Row(this, line))
                .toList();
    }

    List<String> links() {
        return linksIn(prose());
    }

    Page target(String link) {
        String path = link.replaceFirst("#.*", "");
        return path.isEmpty() ? this : new Page(file.resolveSibling(path).normalize());
    }

    /** As GitHub makes them of headings. */
    List<String> anchors() {
        return found("(?m)^#+ (.*)", prose())
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N} _-]", "")
                        .replace(' ', '-'))
                .toList();
    }

    static List<String> code(String text) {
        return found("`([^`]+)`", text).toList();
    }

    private static List<String> linksIn(String text) {
        return found("]\\((?![a-z]+:)([^)\\s]+)\\)", text).toList();
    }

    static Stream<String> found(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(match -> requireNonNull(match.group(1)));
    }
}
