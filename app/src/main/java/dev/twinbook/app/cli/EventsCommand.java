package dev.twinbook.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.cli.common.EachNode;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.QueryString;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "events",
        description = "Print or follow the log as JSON Lines. An event must pass every filter.",
        footer = "  twinbook events --account alice --follow")
final class EventsCommand extends Subcommand {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

    @Option(names = "--set", paramLabel = "SET", description = "One Set (default: all but sys).")
    private @Nullable String set;

    @Option(names = "--account", paramLabel = "ID", description = "Events that changed this account.")
    private @Nullable String account;

    @Option(names = "--order", paramLabel = "ID", description = "Events that changed this order.")
    private @Nullable String order;

    @Option(names = "--command", paramLabel = "ID", description = "Events of this command id, in any Set.")
    private @Nullable String command;

    @Option(names = "--type", paramLabel = "TYPE", split = ",", description = "Types, such as transferred,order_paid.")
    private List<String> types = new ArrayList<>();

    @Option(names = "--from", paramLabel = "TIME", description = "From this RFC 3339 time on.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "TIME", description = "Before this time.")
    private @Nullable String to;

    @Option(names = "--after", paramLabel = "SEQ", description = "After this seq of one Set.")
    private @Nullable String after;

    @Option(names = "--limit", paramLabel = "N", description = "Stop after so many.")
    private long limit = Long.MAX_VALUE;

    @Option(
            names = {"-f", "--follow"},
            description = "Go on with new events, until Ctrl-C.")
    private boolean follow;

    @Option(names = "--json", description = "Changes nothing: events are always JSON.")
    @SuppressWarnings("UnusedVariable")
    private boolean json;

    @Mixin
    private final Target target = new Target();

    @Override
    public Integer call() {
        long left = limit;
        String cursor = null;
        try {
            do {
                JsonNode printed = EachNode.onAny(target, job(left, cursor), untilReaderLeaves(out()), err());
                left -= printed.path("events").asLong();
                cursor = printed.path("cursor").asText();
                if (follow) {
                    LockSupport.parkNanos(POLL_INTERVAL.toNanos());
                }
            } while (follow && left > 0);
        } catch (CancellationException readerLeft) {
            // As with '| head', which is no failure.
        }
        return 0;
    }

    private String job(long left, @Nullable String cursor) {
        QueryString query = new QueryString()
                .with("set", set)
                .with("account", account)
                .with("order", order)
                .with("command", command)
                .with("type", types.isEmpty() ? null : String.join(",", types))
                .with("from", from)
                .with("to", to)
                .with("after", after)
                .with("limit", left)
                .with("cursor", cursor);
        return "events" + query;
    }

    private static PrintWriter untilReaderLeaves(PrintWriter results) {
        return new PrintWriter(results) {
            @Override
            public void print(@Nullable String text) {
                results.print(text);
                if (results.checkError()) {
                    throw new CancellationException();
                }
            }
        };
    }
}
