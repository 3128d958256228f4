package dev.twinbook.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.FileSubmission;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "submit",
        description = "Send commands from JSON Lines, in order, and print the final reply to each on a line.",
        footer = {
            "  echo '{\"id\":\"open-1\",\"type\":\"open_account\",\"account\":\"alice\",\"currency\":\"USD\"}' |",
            "    twinbook submit -"
        })
final class SubmitCommand extends Subcommand {
    private static final Path STANDARD_INPUT = Path.of("-");

    @Parameters(paramLabel = "FILE", description = "One command a line; - for standard input.")
    private Path file = STANDARD_INPUT;

    @Mixin
    private final Target target = new Target();

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            description = "Give up after this long without a final reply (default: ${DEFAULT-VALUE}).")
    private Duration timeout = Duration.ofMinutes(2);

    @Option(names = "--dry-run", description = "Print the replies that the commands would get now, and store nothing.")
    private boolean dryRun;

    @Option(names = "--json", description = "Changes nothing: replies are always JSON.")
    @SuppressWarnings("UnusedVariable")
    private boolean json;

    private long sent;
    private long rejected;

    @Override
    public Integer call() {
        try (InputStream lines = file.equals(STANDARD_INPUT) ? System.in : Files.newInputStream(file)) {
            FileSubmission submission = new FileSubmission(target.api(), timeout);
            if (dryRun) {
                print(submission.dryRun(lines));
            } else {
                submission.run(
                        lines,
                        this::print,
                        line -> err().println("Line " + line + " waits for a second person: see twinbook approvals."));
            }
        } catch (IOException e) {
            throw Failure.unreadable(file, e);
        }
        if (sent == 0) {
            err().println("twinbook: the input holds no commands");
        }
        if (rejected > 0) {
            throw Failure.found(rejected + " of " + sent + " commands " + (dryRun ? "would be " : "") + "rejected");
        }
        return 0;
    }

    private void print(List<JsonNode> replies) {
        for (JsonNode reply : replies) {
            sent++;
            rejected += reply.path("status").asText().equals("rejected") ? 1 : 0;
            out().print(reply + "\n");
        }
        out().flush();
    }
}
