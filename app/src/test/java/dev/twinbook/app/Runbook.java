package dev.twinbook.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.app.local.SandboxFile;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Runs the commands of a page under docs/operating, each with the exit code that the page gives it. */
final class Runbook {
    private static final String FINDS = "# exits with 1";

    private Runbook() {}

    /** @param beforeEachFinding runs before each command that is to find something */
    static List<Twinbook.Result> follow(String page, Path sandbox, Runnable beforeEachFinding) throws IOException {
        return follow(page, sandbox, line -> {
            if (line.endsWith(FINDS)) {
                beforeEachFinding.run();
            }
            return line;
        });
    }

    /** @param prepare runs before each command, and gives it with the test's own paths */
    static List<Twinbook.Result> follow(String page, Path sandbox, UnaryOperator<String> prepare) throws IOException {
        List<Twinbook.Result> results = new ArrayList<>();
        for (String line : Files.readAllLines(Path.of("../docs/operating", page))) {
            if (line.strip().startsWith("twinbook ")) {
                boolean finds = line.endsWith(FINDS);
                String[] words = (prepare.apply(line).replaceFirst("#.*", "").strip() + " --dir").split(" ", -1);
                Twinbook.Result result =
                        Twinbook.run(Stream.concat(Stream.of(words).skip(1), Stream.of(sandbox.toString()))
                                .toArray(String[]::new));
                assertThat(result.exitCode()).as(line + " gave " + result).isEqualTo(finds ? 1 : 0);
                results.add(result);
            }
        }
        return results;
    }

    static Database database(SandboxFile sandbox, String city) {
        return new Database(
                new PostgresSettings(sandbox.city(city).path("postgres").asText()), "test", 1, Duration.ofSeconds(30));
    }
}
