package dev.twinbook.app.cli.finance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.EachNode;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.ProgressLines;
import dev.twinbook.app.client.QueryString;
import dev.twinbook.finance.settlement.DestinationFile;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "payout-to",
        description = "Set, remove or list where settlement pays merchants.",
        footer = "  twinbook payout-to shop --channel bank --destination DE02120300000000202051")
final class PayoutToCommand extends Subcommand {
    @Mixin
    private final Target target = new Target();

    @Parameters(arity = "0..1", paramLabel = "ACCOUNT", description = "A merchant's account (default: list all).")
    private @Nullable String account;

    @Option(names = "--channel", paramLabel = "NAME", description = "The channel that pays it.")
    private @Nullable String channel;

    @Option(names = "--destination", paramLabel = "TEXT", description = "Its account at the bank.")
    private @Nullable String destination;

    @Option(names = "--name", paramLabel = "TEXT", description = "The holder of that account.")
    private @Nullable String name;

    @Option(
            names = "--reserve",
            paramLabel = "SHARE:PERIOD",
            description = "Keep back a share of recent sales, such as 10%%:P30D; 0 for none.")
    private @Nullable String reserve;

    @Option(
            names = "--delay",
            paramLabel = "DURATION",
            description = "How long new money waits, such as P2D; 0 for none.")
    private @Nullable String delay;

    @Option(
            names = "--minimum",
            paramLabel = "AMOUNT",
            description = "The least payout, in major units, such as 25.00; 0 for none.")
    private @Nullable String minimum;

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description =
                    "Set many, from a CSV or XLSX file with the columns account, channel, destination, name, reserve, delay and minimum.")
    private @Nullable Path file;

    @Option(names = "--dry-run", description = "Check the file, and store nothing.")
    private boolean dryRun;

    @Option(names = "--remove", description = "Pay it no more.")
    private boolean remove;

    @Option(names = "--json", description = "Print JSON, in minor units.")
    private boolean json;

    @Override
    public Integer call() {
        if (file != null) {
            return upload(file);
        }
        if (dryRun) {
            throw Failure.usage("--dry-run goes only with --file");
        }
        // The node takes a number without a decimal point for minor units.
        String major = minimum != null && minimum.strip().matches("\\d+") ? minimum.strip() + ".0" : minimum;
        QueryString query = new QueryString()
                .with("account", account)
                .with("channel", channel)
                .with("destination", destination)
                .with("name", name)
                .with("reserve", reserve)
                .with("delay", delay)
                .with("minimum", major)
                .with("remove", remove);
        JsonNode result = EachNode.onAny(target, "payout-to" + query, out(), err());
        if (json) {
            out().println(result);
        } else {
            out().println(
                            result.path("merchants").isEmpty()
                                    ? "No destination is set."
                                    : PlainText.of(MajorUnits.of(
                                            result.<ObjectNode>deepCopy().retain("merchants"))));
            printAwaiting(result);
        }
        return 0;
    }

    private void printAwaiting(JsonNode result) {
        result.path("awaiting_approval")
                .forEach(id -> out().println("A change awaits an approval: twinbook approve " + id.asText()));
    }

    private int upload(Path path) {
        if (remove
                || Stream.of(account, destination, name, reserve, delay, minimum)
                        .anyMatch(Objects::nonNull)) {
            throw Failure.usage("--file goes only with --channel and --dry-run; give the rest in its columns");
        }
        DestinationFile table;
        try {
            table = DestinationFile.read(path, channel);
        } catch (BadFileException e) {
            throw Failure.usage(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw Failure.unreadable(path, e);
        }
        table.ignored()
                .forEach(heading ->
                        err().println("note: the column " + BadFileException.quote(heading) + " is ignored"));
        byte[] body = Json.write(Map.of("destinations", table.changes())).getBytes(UTF_8);
        String job = "payout-to" + new QueryString().with("dry_run", dryRun);
        JsonNode result = EachNode.firstThatAnswers(
                target, node -> node.run(job, body, new ProgressLines(err()), line -> {}), () -> true);
        out().println(
                        json
                                ? result
                                : "Rows read: %s. Destinations %s: %s."
                                        .formatted(
                                                result.path("rows"),
                                                dryRun ? "that would change" : "changed",
                                                result.path("changed")));
        if (!json) {
            printAwaiting(result);
        }
        return 0;
    }
}
