package dev.twinbook.app.cli.recovery;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.EachNode;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.QueryString;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "replay",
        description = "Send a range of the log to a Kafka topic of your own.",
        footer = "  twinbook replay --topic warehouse.backfill --set local --after 500 --until 900")
final class ReplayCommand extends Subcommand {
    @Option(names = "--topic", paramLabel = "TOPIC", required = true, description = "It is created if it is missing.")
    private String topic = "";

    @Option(names = "--set", paramLabel = "SET", description = "One Set (default: all but sys).")
    private @Nullable String set;

    @Option(names = "--after", paramLabel = "SEQ", description = "After this seq of one Set.")
    private @Nullable String after;

    @Option(names = "--until", paramLabel = "SEQ", description = "Up to and including this seq.")
    private @Nullable String until;

    @Option(names = "--from", paramLabel = "TIME", description = "From this RFC 3339 time on.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "TIME", description = "Before this time.")
    private @Nullable String to;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Mixin
    private final Target target = new Target();

    @Override
    public Integer call() {
        if (target.adminPorts().size() > 1) {
            throw Failure.usage("each city has its own Kafka; name one with --city");
        }
        QueryString query = new QueryString()
                .with("topic", topic)
                .with("set", set)
                .with("after", after)
                .with("until", until)
                .with("from", from)
                .with("to", to);
        JsonNode result = EachNode.onAny(target, "replay" + query, out(), err());
        if (json) {
            out().println(result);
        } else {
            result.path("sets").forEach(sent -> out().println(describe(sent)));
        }
        return 0;
    }

    private String describe(JsonNode sent) {
        long afterSeq = sent.path("after_seq").asLong();
        long events = sent.path("events").asLong();
        String name = sent.path("set").asText();
        return events == 0
                ? name + " has no event in that range."
                : "Sent seqs %s to %s of %s to %s.".formatted(afterSeq + 1, afterSeq + events, name, topic);
    }
}
