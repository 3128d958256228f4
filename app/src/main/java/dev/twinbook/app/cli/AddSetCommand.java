package dev.twinbook.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.schemas.json.Json;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "add-set",
        description = "Add a Set to a running deployment. A Set is never renamed or removed.",
        footer = "  twinbook add-set hangzhou --home shanghai")
final class AddSetCommand extends Subcommand {
    private static final Duration FOR_ITS_WRITER = Duration.ofSeconds(30);
    private static final Duration FOR_OTHER_NODES = Duration.ofSeconds(1);

    @Parameters(paramLabel = "NAME", description = "The new Set's name.")
    private String name = "";

    @Option(names = "--home", paramLabel = "CITY", description = "The city that writes it (default: the one asked).")
    private @Nullable String home;

    @Option(names = "--backup", paramLabel = "CITY", description = "The city that takes over (default: the next).")
    private @Nullable String backup;

    @Option(names = "--async", description = "Reply before the backup has a payment, which a failover may then lose.")
    private boolean async;

    @Mixin
    private final Target target = new Target();

    @Override
    public Integer call() {
        HttpCalls api = target.api();
        ObjectNode wanted = Json.MAPPER
                .createObjectNode()
                .put("name", name)
                .put("home", home)
                .put("backup", backup)
                .put("async", async);
        JsonNode set = api.postJson("/v1/sets", wanted).orFail();
        // A fresh read is answered, if only with "not found", once the Set has a writer.
        if (!Waiting.until(
                FOR_ITS_WRITER, () -> api.get("/v1/commands/any?set=" + name).status() < 500)) {
            throw Failure.unreachable("the Set " + name + " is stored, but has no writer yet; see twinbook status");
        }
        // Until the other nodes have seen it too, they would reject its names as invalid.
        LockSupport.parkNanos(FOR_OTHER_NODES.toNanos());
        out().println("the Set " + name + " takes commands in "
                + set.path("home").asText());
        return 0;
    }
}
